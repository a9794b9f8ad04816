import type { JSX } from 'preact';
import type { Board, PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import { pointsFor } from '../../shared/tournaments/series.ts';
import { to } from '../address.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { halves } from './wording.ts';

const NOTES = {
  play: '',
  bye: '',
  seed: 'Level: higher seed',
  no_show: 'No-show',
  withdrawal: 'Withdrawal',
  correction: 'Corrected',
};

export interface CardsProps {
  tournament: PublicTournament;
  me?: number;
  /** Set only for the organiser. `round` counts from 1. */
  onCorrect?: (round: number, board: number) => void;
}

interface CardProps extends CardsProps {
  board: Board;
  round: number;
  index: number;
}

export function BoardCard({ tournament, board, round, index, me, onCorrect }: CardProps): JSX.Element {
  const { players, games, watchLink, outcome, by } = board;
  const correctable = onCorrect && outcome && by !== 'bye' && round === tournament.rounds.length;
  const scoreOf = (seat: number): string =>
    (by === 'play' || by === 'seed' || watchLink) && games.length > 0
      ? halves(games.reduce((sum, { winner }) => sum + (winner === null ? 0.5 : Number(winner === seat)), 0))
      : outcome
        ? ['–', '½', '✓'][2 * pointsFor(outcome, seat)]
        : '';

  return (
    <div class={`pairing ${watchLink ? 'live' : ''} ${players.includes(me ?? -1) ? 'mine' : ''}`}>
      {players.map((player, seat) =>
        player === null ? (
          <p key={seat} class="side vacant">
            {by === 'bye' && outcome !== 'neither' ? 'Bye' : '–'}
          </p>
        ) : (
          <p key={seat} class={`side ${outcome ? ['lost', '', 'won'][2 * pointsFor(outcome, seat)] : ''}`}>
            <span class="seed">{tournament.entrants[player].seed}</span>
            <PlayerName {...tournament.entrants[player]} />
            <b>{scoreOf(seat)}</b>
          </p>
        ),
      )}
      <p class="pairing-links">
        {by && NOTES[by] && <span class={by}>{NOTES[by]}</span>}
        {watchLink && <a href={to(`watch/${watchLink}`)}>Watch</a>}
        {games.map(({ id }, game) => (
          <a
            key={id}
            href={to(`replay/${id}`)}
            aria-label={games.length > 1 ? `Replay ${game + 1}` : undefined}
          >
            {games.length === 1 ? 'Replay' : game === 0 ? 'Replay 1' : game + 1}
          </a>
        ))}
        {correctable && <button onClick={() => onCorrect(round, index)}>Correct</button>}
      </p>
    </div>
  );
}
