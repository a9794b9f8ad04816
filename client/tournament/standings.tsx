import type { JSX } from 'preact';
import type { PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { describeOutcome, halves, roundName } from './wording.ts';

export function Standings({
  tournament,
  me,
  most,
}: {
  tournament: PublicTournament;
  me?: number;
  most?: number;
}): JSX.Element {
  const { standings, entrants, settings } = tournament;
  const swiss = settings.format === 'swiss';
  return (
    <table class="scores" aria-label="Standings">
      <thead>
        <tr>
          <th aria-label="Rank">#</th>
          <th class="who">Player</th>
          <th title={swiss ? 'Wins and byes, draws, and losses' : 'Wins and losses'}>
            {swiss ? 'W–D–L' : 'W–L'}
          </th>
          {swiss && <th title="Points">Pts</th>}
          {swiss && <th title="Buchholz: the sum of the opponents' points">Buch.</th>}
        </tr>
      </thead>
      <tbody>
        {standings.slice(0, most).map(({ player, rank, points, buchholz, wins, draws, losses, byes }) => (
          <tr key={player} class={player === me ? 'mine' : ''}>
            <td>{rank}</td>
            <td class="who">
              <div>
                <PlayerName {...entrants[player]} />
                {entrants[player].status !== 'in' && <span class="detail">{entrants[player].status}</span>}
              </div>
            </td>
            <td>{(swiss ? [wins + byes, draws, losses] : [wins, losses]).join('–')}</td>
            {swiss && <td class="points">{halves(points)}</td>}
            {swiss && <td>{halves(buchholz)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Winners({ tournament }: { tournament: PublicTournament }): JSX.Element | null {
  const { winners, entrants } = tournament;
  return winners.length > 0 ? (
    <p class="champion">
      <span class="detail">{winners.length > 1 ? 'Joint winners' : 'Winner'}</span>
      {winners.map((player) => (
        <PlayerName key={player} {...entrants[player]} />
      ))}
    </p>
  ) : null;
}

export function Corrections({ tournament }: { tournament: PublicTournament }): JSX.Element | null {
  const { corrections, rounds, entrants } = tournament;
  return corrections.length > 0 ? (
    <section class="panel stack" aria-label="Corrections">
      <h2>Corrections</h2>
      {corrections.map(({ round, board, was, outcome, note }, index) => {
        const pairing = rounds[round - 1][board];
        const [first, second] = pairing.players.map((player) => <bdi>{entrants[player!].name}</bdi>);
        return (
          <p key={index} class="correction-line">
            {roundName(tournament, round)}, {first} against {second}: the organiser changed{' '}
            {describeOutcome(tournament, pairing, was)} to {describeOutcome(tournament, pairing, outcome)}.{' '}
            {note && <q dir="auto">{note}</q>}
          </p>
        );
      })}
    </section>
  ) : null;
}
