import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Board, PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import { BoardCard, type CardsProps } from './board-card.tsx';
import { roundName } from './wording.ts';

/** Returns every round of the bracket. Rounds that are not yet paired show the players who have advanced so far. */
function fullBracket({ rounds, plannedRounds }: PublicTournament): Board[][] {
  const bracket = [...rounds];
  const through = ({ players, outcome }: Board): number | null =>
    outcome === 'first' ? players[0] : outcome === 'second' ? players[1] : null;
  while (bracket.length < plannedRounds) {
    const last = bracket.at(-1)!.map(through);
    bracket.push(
      Array.from({ length: last.length / 2 }, (_, index) => ({
        players: [last[2 * index], last[2 * index + 1]],
        games: [],
      })),
    );
  }
  return bracket;
}

/** Shows the rounds side by side, starting at `from`. Omitting earlier rounds keeps the bracket short on a phone. */
export function Bracket({ from, ...props }: CardsProps & { from: number }): JSX.Element {
  return (
    <div class="bracket" key={from} tabIndex={0} role="group" aria-label="Bracket">
      {fullBracket(props.tournament).map(
        (boards, index) =>
          index + 1 >= from && (
            <section key={index}>
              <h3>{roundName(props.tournament, index + 1)}</h3>
              <ol>
                {boards.map((board, place) => (
                  <li key={place}>
                    <BoardCard {...props} board={board} round={index + 1} index={place} />
                  </li>
                ))}
              </ol>
            </section>
          ),
      )}
    </div>
  );
}

/** Shows one Swiss round, or a bracket from one round onward. The selection follows the current round. */
export function Rounds(props: CardsProps): JSX.Element {
  const { tournament } = props;
  const { rounds, settings, plannedRounds } = tournament;
  const knockout = settings.format === 'knockout';
  const roomy = matchMedia('(min-width: 720px)').matches;
  const natural = knockout && roomy ? Math.max(1, Math.min(rounds.length, plannedRounds - 3)) : rounds.length;
  const [round, setRound] = useState(natural);
  useLayoutEffect(() => setRound(natural), [natural]);
  return (
    <section class="panel stack rounds">
      <div class="heading">
        <h2>{knockout ? 'Bracket' : 'Pairings'}</h2>
        <div class="round-tabs" role="group" aria-label="Rounds">
          <span class="detail">{knockout ? 'From round' : 'Round'}</span>
          {Array.from({ length: knockout ? plannedRounds : rounds.length }, (_, index) => (
            <button key={index} aria-pressed={round === index + 1} onClick={() => setRound(index + 1)}>
              {index + 1}
            </button>
          ))}
        </div>
      </div>
      {knockout ? <Bracket {...props} from={round} /> : <Pairings {...props} round={round} />}
    </section>
  );
}

export function Pairings({ round, ...props }: CardsProps & { round: number }): JSX.Element {
  return (
    <div class="pairings">
      {props.tournament.rounds[round - 1].map((board, index) => (
        <BoardCard key={index} {...props} board={board} round={round} index={index} />
      ))}
    </div>
  );
}
