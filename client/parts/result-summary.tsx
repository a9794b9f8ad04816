import type { JSX } from 'preact';
import type { Result } from '../../shared/game/result.ts';
import type { Feed } from '../feeds/feed.ts';
import { nameOf } from '../games/narration.ts';
import { SCREENS } from '../games/registry.ts';
import { PlayerName } from './player-name.tsx';
import { Stars } from './stars.tsx';

const ENDINGS: Record<string, string> = {
  resigned: 'The game ended by resignation.',
  away: 'The game was left unfinished, so it ended with the score that it had.',
  abandoned: 'The game was stopped early: its players did not come back, or its room was closed.',
  void: 'Its stored record was damaged, so it does not count.',
};

interface Props extends Pick<Feed, 'players' | 'seat'> {
  mode: string;
  result: Result;
}

export function ResultSummary({ mode, result, players, seat }: Props): JSX.Element {
  const standings = standingsOf(result);
  return (
    <>
      <h2 class="headline">
        {plainHeadline(result, seat) ?? (
          <>
            <PlayerName {...players[result.winner!]} /> wins
          </>
        )}
      </h2>
      {!!result.stars && <Stars count={result.stars} />}
      <p>{endingOf(mode, result)}</p>
      <ol class={`standings ${standings.length > 4 ? 'many' : ''}`}>
        {standings.map((index) => (
          <li
            value={result.ranks[index]}
            class={`${index === result.winner ? 'winner' : ''} ${index === seat ? 'own' : ''}`}
          >
            {standings.length > 2 && <span class="rank">{result.ranks[index]}.</span>}
            <PlayerName {...players[index]} />
            <b>{result.scores[index].toLocaleString('en')}</b>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The result summary as text, for a screen reader. */
export function tellResult({ mode, result, players, seat }: Props): string {
  const scores = standingsOf(result).map(
    (index) => `${nameOf({ players, seat }, index)}: ${result.scores[index].toLocaleString('en')}.`,
  );
  const headline = plainHeadline(result, seat) ?? `${players[result.winner!].name} wins`;
  const stars = result.stars ? [`${result.stars} of 3 stars.`] : [];
  return [headline.replace(/\b$/, '.'), endingOf(mode, result), ...stars, ...scores].join(' ');
}

function standingsOf({ ranks }: Result): number[] {
  return [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
}

function endingOf(mode: string, { reason }: Result): string {
  return SCREENS[mode].endings[reason] ?? ENDINGS[reason];
}

/** Returns undefined when the headline must name the winner. */
function plainHeadline({ winner, ranks }: Result, seat: number | undefined): string | undefined {
  if (ranks.length === 0) return 'No result';
  if (ranks.length === 1) return winner === null ? 'Game over' : 'Level complete!';
  if (winner === null) return 'A draw';
  return winner === seat ? 'You win!' : undefined;
}
