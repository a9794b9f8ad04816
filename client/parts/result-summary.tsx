import type { JSX } from 'preact';
import type { Result } from '../../shared/game/result.ts';
import type { Feed } from '../feeds/feed.ts';
import { SCREENS } from '../games/registry.ts';
import { PlayerName } from './player-name.tsx';
import { Stars } from './stars.tsx';

const ENDINGS: Record<string, string> = {
  resigned: 'The game ended by resignation.',
  abandoned: 'Nobody came back after the server restarted.',
  void: 'Its stored record was damaged, so it does not count.',
};

interface Props extends Pick<Feed, 'players' | 'seat'> {
  mode: string;
  result: Result;
}

export function ResultSummary({ mode, result, players, seat }: Props): JSX.Element {
  const standings = [...result.ranks.keys()].sort((a, b) => result.ranks[a] - result.ranks[b]);
  return (
    <>
      <h2 class="headline">
        <Headline result={result} players={players} seat={seat} />
      </h2>
      {!!result.stars && <Stars count={result.stars} />}
      <p>{SCREENS[mode].endings[result.reason] ?? ENDINGS[result.reason]}</p>
      <ol class={`standings ${standings.length > 4 ? 'many' : ''}`}>
        {standings.map((index) => (
          <li value={result.ranks[index]} class={index === result.winner ? 'winner' : ''}>
            {standings.length > 2 && <span>{result.ranks[index]}</span>}
            <PlayerName {...players[index]} />
            <b>{result.scores[index].toLocaleString('en')}</b>
          </li>
        ))}
      </ol>
    </>
  );
}

function Headline({ result: { winner, ranks }, players, seat }: Omit<Props, 'mode'>): JSX.Element {
  if (ranks.length === 0) return <>No result</>;
  if (players.length === 1) return <>{winner === null ? 'Game over' : 'Level complete!'}</>;
  if (winner === null) return <>A draw</>;
  if (winner === seat) return <>You win!</>;
  return (
    <>
      <PlayerName {...players[winner]} /> wins
    </>
  );
}
