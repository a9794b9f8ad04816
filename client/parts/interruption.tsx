import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Pause } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { Countdown } from '../games/countdown.tsx';
import { useCues } from '../games/cues.ts';

const PAUSES: Record<Pause, string> = {
  players: 'The game is safe, and waits for its players to come back.',
  host: 'The game goes on when its host is ready.',
  storage: 'The server cannot save just now. Play resumes when it can.',
};

/** What stands between the players and the board: a lost connection, a pause or a countdown. */
export function Interruption({ client }: { client: TableClient }): JSX.Element | null {
  const { status, state, clock } = client.connection;
  const mayResume = status === 'online' && state!.paused === 'host' && client.isHost;
  const [title, text] =
    status !== 'online'
      ? [
          'Reconnecting…',
          client.seat === undefined ? 'The game will be back in a moment.' : 'Your seat is kept for you.',
        ]
      : state!.paused !== ''
        ? ['Paused', mayResume ? 'Resume when you are ready.' : PAUSES[state!.paused]]
        : [];
  const { say } = useCues();
  useEffect(() => say(title ?? ''), [title]);
  if (title) {
    return (
      <div class="cover">
        <div class="panel stack">
          <h2>{title}</h2>
          <p>{text}</p>
          {mayResume && (
            <button class="primary" onClick={() => void client.host({ action: 'pause', on: false })}>
              Resume
            </button>
          )}
        </div>
      </div>
    );
  }
  return <Countdown ms={clock.countdown} />;
}
