import { pointsFor } from './series.ts';
import type { Tournament } from './tournament.ts';

/** One player's row in the standings. Wins, draws and losses count pairings, not games. */
export interface Standing {
  player: number;
  /** Tied players share a rank. */
  rank: number;
  points: number;
  /** The sum of the opponents' points, in Swiss. A bye adds nothing. */
  buchholz: number;
  wins: number;
  draws: number;
  losses: number;
  byes: number;
}

/** Ranks every seeded player, best first. In a knockout, a player's points are the number of rounds survived. */
export function standingsOf({ entrants, rounds, settings }: Tournament): Standing[] {
  const blank = { rank: 1, points: 0, buchholz: 0, wins: 0, draws: 0, losses: 0, byes: 0 };
  const rows = entrants.map((_, player) => ({ player, ...blank }));
  const meetings: [Standing, Standing][] = [];
  for (const { players, decision } of rounds.flat()) {
    for (const [seat, player] of players.entries()) {
      if (player === null || !decision) continue;
      const row = rows[player];
      const rival = players[1 - seat];
      const points = pointsFor(decision.outcome, seat);
      row.points += points;
      row[rival === null ? 'byes' : points === 1 ? 'wins' : points === 0 ? 'losses' : 'draws']++;
      if (rival !== null) meetings.push([row, rows[rival]]);
    }
  }
  if (settings.format === 'swiss') for (const [row, rival] of meetings) row.buchholz += rival.points;

  const seedOf = ({ player }: Standing): number => entrants[player].seed ?? 0;
  const compare = (a: Standing, b: Standing): number => b.points - a.points || b.buchholz - a.buchholz;
  const ranked = rows.filter(seedOf).sort((a, b) => compare(a, b) || seedOf(a) - seedOf(b));
  ranked.forEach((row, index) => {
    const above = ranked[index - 1];
    row.rank = index > 0 && compare(above, row) === 0 ? above.rank : index + 1;
  });
  return ranked;
}
