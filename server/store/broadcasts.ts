import type { Followed } from '../../shared/protocol/messages.ts';
import { steadyClock } from '../steady-clock.ts';
import { publicMatches } from './listings.ts';
import type { Queries } from './schema.ts';

/** The watch link of the live public match that most deserves an audience. */
export async function bestLiveMatch(db: Queries): Promise<string | null> {
  const best = await publicMatches(db, 'live')
    .orderBy('interest', 'desc')
    .orderBy('matches.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return best?.watch_link ?? null;
}

/** The secret in a player's overlay address. They get `fresh` if they have none yet. */
export async function overlayKey(transaction: Queries, playerId: string, fresh: string): Promise<string> {
  const { overlay_key } = await transaction
    .updateTable('players')
    .set((player) => ({ overlay_key: player.fn.coalesce('overlay_key', player.val(fresh)) }))
    .where('id', '=', playerId)
    .returning('overlay_key')
    .executeTakeFirstOrThrow();
  return overlay_key!;
}

/** Where the overlay's player began the latest match that spectators may know of. */
export async function followedTable(db: Queries, key: string): Promise<Followed | undefined> {
  const player = await db
    .selectFrom('players')
    .select('id')
    .where('overlay_key', '=', key)
    .executeTakeFirst();
  if (!player) return undefined;
  const latest = await db
    .selectFrom('match_seats')
    .innerJoin('matches', 'matches.id', 'match_seats.match_id')
    .innerJoin('tables', 'tables.id', 'matches.table_id')
    .select('watch_link')
    .where('player_id', '=', player.id)
    .where('shown_at', '<=', steadyClock.now())
    .orderBy('match_id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return { playerId: player.id, watchLink: latest?.watch_link ?? null };
}
