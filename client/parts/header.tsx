import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { to } from '../address.ts';
import logo from '../art/logo.svg';
import { explain } from '../troubles.ts';
import { useVisitor, visitor } from '../visitor.ts';
import { Problem } from './fields.tsx';
import { Modal } from './modal.tsx';
import { PlayerName } from './player-name.tsx';

const BOOK = 'M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zm0 0v14';
const CUP = 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8';
const FIGURE = 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zm-8 9c0-8 16-8 16 0';

export function Header(): JSX.Element {
  const { player, lapsed } = useVisitor();
  const [editing, setEditing] = useState(false);
  // Refresh the identity, because an account can be renamed or signed out from another device.
  useEffect(() => void (player?.account && visitor.signIn()), []);
  return (
    <>
      <header class="top">
        <a class="brand" href={to('')}>
          <img src={logo} alt="" width="32" height="32" />
          Lanternfall
        </a>
        <nav aria-label="Site">
          <IconLink href={to('guide')} label="Guide" path={BOOK} />
          <IconLink href={to('leaderboard')} label="Leaderboard" path={CUP} />
          {player ? (
            <IconLink href={to(`players/${player.id}`)} label="Your profile" path={FIGURE} />
          ) : (
            <IconLink href={to('account')} label="Account" path={FIGURE} />
          )}
          {player?.account ? (
            <a class="button quiet name" href={to('account')} aria-label={`${player.name}: your account`}>
              <PlayerName {...player} />
            </a>
          ) : (
            !lapsed && (
              <button
                class="quiet name"
                aria-label={player && `${player.name}: change your name`}
                onClick={() => setEditing(true)}
              >
                <bdi>{player?.name ?? 'Choose a name'}</bdi>
              </button>
            )
          )}
        </nav>
        {editing && <NameDialog name={player?.name ?? ''} onClose={() => setEditing(false)} />}
      </header>
      {lapsed && <Lapsed player={lapsed} />}
    </>
  );
}

function IconLink({ href, label, path }: { href: string; label: string; path: string }): JSX.Element {
  return (
    <a class="button quiet icon" href={href} aria-label={label} title={label}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
      <span>{label}</span>
    </a>
  );
}

function Lapsed({ player }: { player: Identity }): JSX.Element {
  return (
    <aside class="banner" aria-label="Signed out">
      <p role="alert">
        <bdi>{player.name}</bdi>{' '}
        {player.account
          ? 'is signed out here. The account was signed out everywhere, changed or deleted.'
          : 'is no longer signed in here, because the server does not accept this browser’s token.'}
      </p>
      <a class="button" href={to('account')}>
        Sign in
      </a>
      <button onClick={() => visitor.signOut()}>Go on as a guest</button>
    </aside>
  );
}

function NameDialog({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const [text, setText] = useState(name);
  const [problem, setProblem] = useState('');

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const renamed = await visitor.rename(text);
    if (renamed instanceof Refusal) setProblem(explain(renamed));
    else onClose();
  }

  return (
    <Modal label="Your name" onClose={onClose}>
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
        <Problem text={problem} />
        <div class="actions">
          <button class="primary">Save</button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
        <a href={to('account')} onClick={onClose}>
          Sign in, or create an account
        </a>
      </form>
    </Modal>
  );
}
