import type { ComponentChildren, JSX } from 'preact';
import type { Result } from '../../shared/game/result.ts';
import type { Pause } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { ResultSummary } from './result-summary.tsx';
import { VerdictLine } from './verdict.tsx';

const PAUSES: Record<Pause, string> = {
  players: 'The game is safe, and waits for its players to come back.',
  host: 'The game goes on when its host is ready.',
  storage: 'The server cannot save just now. Play resumes when it can.',
};

/** What stands between the players and the board: a lost connection, a pause or a countdown. */
export function Interruption({ client }: { client: TableClient }): JSX.Element | null {
  const { status, state, clock } = client.connection;
  const [title, text] =
    status !== 'online'
      ? [
          'Reconnecting…',
          client.seat === undefined ? 'The game will be back in a moment.' : 'Your seat is kept for you.',
        ]
      : state!.paused !== ''
        ? ['Paused', PAUSES[state!.paused]]
        : [];
  if (title) {
    return (
      <div class="cover">
        <div class="panel stack" role="status">
          <h2>{title}</h2>
          <p>{text}</p>
        </div>
      </div>
    );
  }
  const seconds = Math.ceil(clock.countdown / 1000);
  return seconds > 0 ? (
    <div class="cover light" role="timer">
      <span class="countdown" key={seconds}>
        {seconds}
      </span>
    </div>
  ) : null;
}

interface ResultProps {
  client: TableClient;
  result: Result;
  /** More buttons. */
  children?: ComponentChildren;
}

export function ResultPanel({ client, result, children }: ResultProps): JSX.Element {
  const { mode, players, matchId } = client.connection.state!;
  const { seat } = client;
  const rivals = players.filter((player, index) => index !== seat && !player.bot);
  const asked = seat !== undefined && players[seat].ready;
  return (
    <div class="panel stack result" role="group" aria-label="Result">
      <ResultSummary mode={mode} result={result} players={players} seat={seat} />
      {result.reason !== 'void' && <VerdictLine verdict={client.verdict} />}
      <div class="actions">
        {children}
        {seat !== undefined && (
          <button class={result.stars ? '' : 'primary'} disabled={asked} onClick={() => void client.ready()}>
            {asked
              ? 'Waiting…'
              : rivals.some(({ ready }) => ready)
                ? 'Accept rematch'
                : players.length > 1
                  ? 'Rematch'
                  : 'Play again'}
          </button>
        )}
        {result.reason !== 'void' && (
          <a class="button" href={`/replay/${matchId}`}>
            Replay
          </a>
        )}
        {!children && (
          <a class="button" href="/">
            Leave
          </a>
        )}
      </div>
      {seat !== undefined && rivals.some(({ connected }) => !connected) && (
        <p class="detail">A rematch waits until everyone is back.</p>
      )}
    </div>
  );
}
