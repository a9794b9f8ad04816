import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { LobbyEntry } from '../../shared/protocol/messages.ts';
import { to } from '../address.ts';
import { CATALOGUE, listingOf } from '../catalogue.ts';
import { useAttempt, usePolled } from '../hooks.ts';
import { useGoToTable, useStreamer } from '../streamer.ts';
import { visitor } from '../visitor.ts';
import { Awaited } from './awaited.tsx';
import { Problem } from './fields.tsx';
import { SeatLink } from './seat-link.tsx';
import { useStartTable } from './start-table.ts';

const REFRESH_MS = 3000;

/** The lobby: a list of public rooms, buttons for hosting, and a form for a private room's code. */
export function RoomsPanel(): JSX.Element {
  const { start, busy, problem } = useStartTable();
  const lobby = usePolled(() => visitor.api.rooms(), REFRESH_MS);
  return (
    <section id="rooms" class="panel stack" aria-label="Rooms">
      <h2>Rooms</h2>
      <Awaited answer={lobby}>
        {({ rooms }) =>
          rooms.length === 0 ? (
            <p class="empty">No public room is open. Host one, and pick its game and who gets in.</p>
          ) : (
            <ul class="rooms">
              {rooms.map((room) => (
                <Room key={room.watchLink} {...room} />
              ))}
            </ul>
          )
        }
      </Awaited>
      <div class="actions">
        <button disabled={busy} onClick={() => start({ mode: CATALOGUE[0].id, hosted: true })}>
          Host a room
        </button>
        <a class="button" href={to('tournament')}>
          Host a tournament
        </a>
      </div>
      <Problem text={problem} />
      <CodeForm />
    </section>
  );
}

function Room({
  mode,
  host,
  taken,
  seats,
  viewers,
  locked,
  accountsOnly,
  seatLink,
  watchLink,
}: LobbyEntry): JSX.Element {
  const notes = [
    `${taken} of ${seats} seats`,
    viewers > 0 && `${viewers} watching`,
    locked && 'locked',
    accountsOnly && 'accounts only',
  ];
  return (
    <li>
      <p>
        <b>{listingOf(mode).title}</b> with <bdi>{host}</bdi>
        <span class="detail">{notes.filter(Boolean).join(' · ')}</span>
      </p>
      {!locked && taken < seats && <SeatLink link={seatLink}>Join</SeatLink>}
      <a class="button" href={to(`watch/${watchLink}`)}>
        Watch
      </a>
    </li>
  );
}

function CodeForm(): JSX.Element {
  const goToTable = useGoToTable();
  const [code, setCode] = useState('');
  const [streamer] = useStreamer();
  const [problem, attempt] = useAttempt();

  async function enter(): Promise<Refusal | undefined> {
    const room = await visitor.api.resolveCode(code);
    return room instanceof Refusal ? room : void goToTable(room.seatLink);
  }
  return (
    <form class="stack" onSubmit={(event) => (event.preventDefault(), attempt(enter()))}>
      <div class="share">
        <label>
          Room code
          <input
            class={streamer ? 'masked' : ''}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required
          />
        </label>
        <button>Enter</button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
