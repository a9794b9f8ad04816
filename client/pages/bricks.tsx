import type { JSX } from 'preact';
import type { HighScore } from '../../shared/protocol/messages.ts';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Awaited } from '../parts/awaited.tsx';
import { Emblem } from '../parts/emblem.tsx';
import { Problem } from '../parts/fields.tsx';
import { Lesson } from '../parts/lesson.tsx';
import { PlayerName } from '../parts/player-name.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { visitor } from '../visitor.ts';

const MODE = 'bricks-solo';

/** The start page of the solo brick game, with its high scores. */
export function BricksPage(): JSX.Element {
  const { title } = listingOf(MODE);
  useTitle(title);
  const table = useLoaded(() => visitor.api.highScores(MODE), MODE);
  const { start, busy, problem } = useStartTable();
  return (
    <section class="panel high-scores stack">
      <Emblem mode={MODE} />
      <h1>{title}</h1>
      <Lesson mode={MODE} />
      <button class="primary" disabled={busy} onClick={() => start({ mode: MODE })}>
        Play
      </button>
      <Problem text={problem} />
      <h2>High scores</h2>
      <Awaited answer={table}>{({ scores }) => <Scores scores={scores} />}</Awaited>
    </section>
  );
}

function Scores({ scores }: { scores: HighScore[] }): JSX.Element {
  if (scores.length === 0) return <p class="empty">Nobody has scored yet. The first place is free.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>Rank</th>
          <th>Player</th>
          <th>Score</th>
          <th>Replay</th>
        </tr>
      </thead>
      <tbody>
        {scores.map(({ name, score, matchId }) => (
          <tr key={matchId}>
            <td>{1 + scores.findIndex((other) => other.score === score)}</td>
            <td>
              <PlayerName name={name} bot={false} />
            </td>
            <td>
              <b>{score.toLocaleString('en')}</b>
            </td>
            <td>
              <a href={to(`replay/${matchId}`)}>Watch</a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
