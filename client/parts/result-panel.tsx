import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Result } from '../../shared/game/result.ts';
import { seriesWinner } from '../../shared/game/series.ts';
import { tableSettingsOf, type TableState } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { to } from '../address.ts';
import { useCues } from '../games/cues.ts';
import { QuickPlay } from '../players/quick-play.tsx';
import { RatingChanges } from '../players/rated-game.tsx';
import { LeaveButton, NextGame } from '../room/next-game.tsx';
import type { Sound } from '../sound/sounds.ts';
import { PlayerName } from './player-name.tsx';
import { ResultSummary, tellResult } from './result-summary.tsx';
import { VerdictLine } from './verdict.tsx';

interface ResultProps {
  client: TableClient;
  result: Result;
  /** Extra buttons. */
  children?: ComponentChildren;
}

export function ResultPanel({ client, result, children }: ResultProps): JSX.Element {
  const { mode, players, matchId } = client.connection.state!;
  const { seat } = client;
  const cues = useCues();
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    cues.conclude(soundOf(result, seat), tellResult({ mode, result, players, seat }));
    // Focus the panel and not its first button, which a late press of Space during play would activate.
    if (document.activeElement?.matches('body, main, .board, .board *'))
      panel.current!.focus({ preventScroll: true });
  }, [matchId]);

  return (
    <div ref={panel} class="panel stack result" role="group" aria-label="Result" tabIndex={-1}>
      {result.winner === seat && <SkyLanterns />}
      <ResultSummary mode={mode} result={result} players={players} seat={seat} />
      <SeriesLine state={client.connection.state!} />
      <RatingChanges state={client.connection.state!} />
      {result.reason !== 'void' && <VerdictLine verdict={client.verdict} />}
      <div class="actions">
        {children}
        <NextGame client={client} primary={!result.stars} />
        {seat !== undefined && tableSettingsOf(client.connection.state!).rated && (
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
        !tableSettingsOf(client.connection.state!).fixture &&
        players.some(({ id, connected, kicked }) => id !== '' && !connected && !kicked) && (
          <p class="detail">The next game waits until everyone is back.</p>
        )}
    </div>
  );
}

function soundOf({ winner, ranks }: Result, seat: number | undefined): Sound {
  if (winner === seat) return 'win';
  return seat === undefined || (ranks.length > 1 && ranks[seat] === 1) ? 'draw' : 'lose';
}

function SkyLanterns(): JSX.Element {
  return (
    <div class="sky-lanterns" aria-hidden="true">
      {[0, 7, 3, 9, 5, 1, 8, 4, 6, 2].map((turn, place) => (
        <i style={{ '--place': place, '--turn': turn }} />
      ))}
    </div>
  );
}

function SeriesLine({ state }: { state: TableState }): JSX.Element | null {
  const { bestOf } = tableSettingsOf(state);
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
