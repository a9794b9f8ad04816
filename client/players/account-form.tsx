import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { MIN_PASSWORD_LENGTH } from '../../shared/protocol/players.ts';
import { Problem } from '../parts/fields.tsx';
import { explain } from '../troubles.ts';

type Entered = Record<'name' | 'password' | 'newPassword', string>;

interface Props {
  /** The label of the form and of its button. */
  action: string;
  submit: (entered: Entered) => Promise<unknown>;
  /** The message to show on success. */
  done?: string;
  tone?: 'primary' | 'danger';
  children: ComponentChildren;
}

export function AccountForm({ action, submit, done, tone = 'primary', children }: Props): JSX.Element {
  const [outcome, setOutcome] = useState<'busy' | 'done' | Refusal>();

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    setOutcome('busy');
    const answer = await submit(Object.fromEntries(new FormData(form)) as Entered);
    setOutcome(answer instanceof Refusal ? answer : 'done');
    if (!(answer instanceof Refusal)) form.reset();
  }

  return (
    <form class="stack" aria-label={action} onSubmit={(event) => void send(event)}>
      {children}
      {outcome instanceof Refusal && <Problem text={explain(outcome)} />}
      {outcome === 'done' && done && <p role="status">{done}</p>}
      <button class={tone} disabled={outcome === 'busy'}>
        {action}
      </button>
    </form>
  );
}

export function NameField({ name }: { name?: string }): JSX.Element {
  return (
    <label>
      Name
      <input name="name" defaultValue={name} autocomplete="username" autocapitalize="off" required />
    </label>
  );
}

export function PasswordField(): JSX.Element {
  return (
    <label>
      Your password
      <input name="password" type="password" autocomplete="current-password" required />
    </label>
  );
}

export function NewPasswordField(): JSX.Element {
  return (
    <label>
      New password, of {MIN_PASSWORD_LENGTH} characters or more
      <input name="newPassword" type="password" autocomplete="new-password" required />
    </label>
  );
}
