import type { ComponentChildren, JSX } from 'preact';
import type { Result } from '../../shared/game/result.ts';
import { seriesWinner } from '../../shared/protocol/hosting.ts';
import { houseOf, type Pause, type TableState } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { to } from '../address.ts';
import { QuickPlay } from '../players/quick-play.tsx';
import { RatingChanges } from '../players/rated-game.tsx';
import { LeaveButton, NextGame } from '../room/next-game.tsx';
import { PlayerName } from './player-name.tsx';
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
          {status === 'online' && state!.paused === 'host' && client.isHost && (
            <button class="primary" onClick={() => void client.host({ action: 'pause', on: false })}>
              Resume
            </button>
          )}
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

  return (
    <div class="panel stack result" role="group" aria-label="Result">
      <ResultSummary mode={mode} result={result} players={players} seat={seat} />
      <SeriesLine state={client.connection.state!} />
      <RatingChanges state={client.connection.state!} />
      {result.reason !== 'void' && <VerdictLine verdict={client.verdict} />}
      <div class="actions">
        {children}
        <NextGame client={client} primary={!result.stars} />
        {seat !== undefined && houseOf(client.connection.state!).rated && (
          <QuickPlay mode={mode} label="Queue again" />
        )}
        {result.reason !== 'void' && (
          <a class="button" href={to(`replay/${matchId}`)}>
            Replay
          </a>
        )}
        {!children && <LeaveButton client={client} />}
      </div>
      {seat !== undefined &&
        !houseOf(client.connection.state!).fixture &&
        players.some(({ id, connected }) => id !== '' && !connected) && (
          <p class="detail">The next game waits until everyone is back.</p>
        )}
    </div>
  );
}

function SeriesLine({ state }: { state: TableState }): JSX.Element | null {
  const { bestOf } = houseOf(state);
  if (bestOf < 3) return null;
  const champion = state.players[seriesWinner(bestOf, state.players)];
  const score = state.players
    .filter(({ id }) => id !== '')
    .map(({ wins }) => wins)
    .sort((a, b) => b - a)
    .join('–');
  return (
    <p class="series">
      {champion ? (
        <>
          <PlayerName {...champion} /> takes the series {score}
        </>
      ) : (
        `Best of ${bestOf}: ${score}`
      )}
    </p>
  );
}
