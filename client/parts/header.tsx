import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import logo from '../art/logo.svg';
import { useVisitorName, visitor } from '../visitor.ts';

export function Header(): JSX.Element {
  const name = useVisitorName();
  const [editing, setEditing] = useState(false);
  return (
    <header class="top">
      <a class="brand" href="/">
        <img src={logo} alt="" width="32" height="32" />
        Lanternfall
      </a>
      <button
        class="quiet name"
        aria-label={name && `${name}: change your name`}
        onClick={() => setEditing(true)}
      >
        <bdi>{name ?? 'Choose a name'}</bdi>
      </button>
      {editing && <NameDialog name={name ?? ''} onClose={() => setEditing(false)} />}
    </header>
  );
}

function NameDialog({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState(name);
  const [problem, setProblem] = useState('');
  useEffect(() => dialog.current!.showModal(), []);

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const refusal = await visitor.rename(text);
    if (refusal) setProblem(refusal.message.replace(/^name: /, ''));
    else dialog.current?.close();
  }

  return (
    <dialog ref={dialog} class="panel" onClose={onClose} aria-label="Your name">
      <form class="stack" onSubmit={(event) => void save(event)}>
        <label>
          Your name
          <input
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            autocomplete="nickname"
            required
          />
        </label>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="actions">
          <button class="primary">Save</button>
          <button type="button" onClick={() => dialog.current!.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
