import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Pause } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { Countdown } from '../games/countdown.tsx';
import { useCues } from '../games/cues.ts';
import { useTicking } from '../hooks.ts';

const STALL_CHECK_MS = 200;

const PAUSES: Record<Pause, string> = {
  players: 'The game is safe, and waits for its players to come back.',
  host: 'The game goes on when its host is ready.',
  busy: 'The server is running too many games like this one. Play resumes as soon as there is room.',
  storage: 'The server cannot save just now. Play resumes when it can.',
};

/** Covers the board during a lost connection, a pause or a countdown. */
export function Interruption({ client }: { client: TableClient }): JSX.Element | null {
  const { status, state } = client.connection;
  // The server sends no message when the connection stalls, so the component re-renders on a timer to notice.
  useTicking(STALL_CHECK_MS, client.isSolo && !!client.predictor);
  const mayResume = status === 'online' && state!.paused === 'host' && (client.isHost || client.isSolo);
  const [title, text] = describe(client, mayResume) ?? [];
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
  return <Countdown ms={client.countdown} />;
}

function describe(client: TableClient, mayResume: boolean): [title: string, text: string] | undefined {
  const { status, state } = client.connection;
  if (status !== 'online')
    return [
      'Reconnecting…',
      client.seat === undefined ? 'The game will be back in a moment.' : 'Your seat is kept for you.',
    ];
  if (state!.paused !== '')
    return ['Paused', mayResume ? 'Resume when you are ready.' : PAUSES[state!.paused]];
  if (client.isSolo && client.predictor?.stalled && client.countdown === 0)
    return ['Paused', 'Your connection has stalled. The game waits for you, and resumes with a countdown.'];
  return undefined;
}
