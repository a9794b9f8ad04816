import type { Result } from '../../shared/game/result.ts';
import { afterGames, type DatedRating, ratingAt, settledUntil } from '../players/glicko.ts';
import { steadyClock } from '../steady-clock.ts';
import { occupied, type Table } from '../tables/table.ts';
import { releaseSeats } from './rated-seats.ts';
import type { Queries } from './schema.ts';

interface StoredRating extends DatedRating {
  games: number;
  settledUntil: number;
}

export function latestRating(db: Queries, playerId: string, mode: string): Promise<StoredRating | undefined> {
  return db
    .selectFrom('ratings')
    .select([
      'rating',
      'deviation',
      'volatility',
      'games',
      'rated_at as ratedAt',
      'settled_until as settledUntil',
    ])
    .where('player_id', '=', playerId)
    .where('mode', '=', mode)
    .orderBy('games', 'desc')
    .limit(1)
    .executeTakeFirst();
}

/** Frees a rated game's seats, and rates it if it ranks its players. It belongs in the result's transaction. */
export async function rateMatch(
  transaction: Queries,
  table: Table,
  { ranks }: Result,
  publicAt: number,
): Promise<void> {
  if (!(await releaseSeats(transaction, table)) || ranks.length === 0) return;
  const { mode, matchId } = table;
  const ids = occupied(table).map(({ id }) => id);
  const now = steadyClock.now();
  const latest = [
    await latestRating(transaction, ids[0], mode),
    await latestRating(transaction, ids[1], mode),
  ];
  const before = latest.map((rating) => ratingAt(rating, now));

  for (const [seat, id] of ids.entries()) {
    const rival = 1 - seat;
    const score = (1 + Math.sign(ranks[rival] - ranks[seat])) / 2;
    const after = afterGames(before[seat], [{ rival: before[rival], score }]);
    const games = latest[seat]?.games ?? 0;
    await transaction
      .updateTable('ratings')
      .set({ replaced_at: publicAt })
      .where('player_id', '=', id)
      .where('mode', '=', mode)
      .where('games', '=', games)
      .execute();
    await transaction
      .insertInto('ratings')
      .values({
        ...after,
        player_id: id,
        mode,
        games: games + 1,
        match_id: matchId,
        rival_id: ids[rival],
        change: Math.round(after.rating) - Math.round(before[seat].rating),
        settled_until: settledUntil({ ...after, ratedAt: now }),
        rated_at: now,
        public_at: publicAt,
      })
      .execute();
  }
}
