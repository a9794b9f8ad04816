import type { Nullable, SelectQueryBuilder } from 'kysely';
import type { Result } from '../../shared/game/result.ts';
import type { Followed, MatchPage, MatchSummary } from '../../shared/protocol/messages.ts';
import type { Queries, Schema } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { loadSeats } from './match-store.ts';

interface MatchFilter {
  status: 'live' | 'finished';
  /** A match id. Ids sort by starting time. */
  before?: string;
  limit: number;
}

type Listed = Pick<Schema['matches'], 'id' | 'mode' | 'started_at' | 'result'> & {
  watch_link: string | null;
};
type Joined = Omit<Schema, 'tables'> & { tables: Nullable<Schema['tables']> };

/** As spectators know them: a match that is shown at a delay starts late here, and stays live as long. */
export function publicMatches(
  db: Queries,
  status: MatchFilter['status'],
): SelectQueryBuilder<Joined, 'matches' | 'tables', Listed> {
  const now = steadyClock.now();
  const matches = db
    .selectFrom('matches')
    .leftJoin('tables', 'tables.id', 'matches.table_id')
    .select(['matches.id', 'mode', 'started_at', 'result', 'watch_link'])
    .where('listed', '=', 1);
  if (status === 'finished') return matches.where('result', 'is not', null).where('public_at', '<=', now);
  // Two short lookups by index, where one condition with "or" would read every finished match.
  const ids = db.selectFrom('matches').select('id');
  const unfinished = ids
    .where('listed', '=', 1)
    .where('result', 'is', null)
    .where('suspended_at', 'is', null)
    .unionAll(ids.where('public_at', '>', now));
  return matches.where('matches.id', 'in', unfinished).where('shown_at', '<=', now);
}

/** Public matches, newest first. */
export async function listMatches(db: Queries, { status, before, limit }: MatchFilter): Promise<MatchPage> {
  const rows = await publicMatches(db, status)
    .$if(before !== undefined, (query) => query.where('matches.id', '<', before!))
    .orderBy('matches.id', 'desc')
    .limit(limit + 1)
    .execute();

  const page = rows.slice(0, limit);
  const seats = await loadSeats(
    db,
    page.map(({ id }) => id),
  );
  const matches = page.map((row): MatchSummary => ({
    id: row.id,
    mode: row.mode,
    startedAt: row.started_at,
    players: seats.get(row.id)!.map(({ name, bot }) => ({ name, bot })),
    ...(status === 'live' ? { watchLink: row.watch_link! } : { result: JSON.parse(row.result!) as Result }),
  }));
  return { matches, next: rows.length > limit ? matches[limit - 1].id : null };
}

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
