import type { Nullable, SelectQueryBuilder } from 'kysely';
import type { Result } from '../../shared/game/result.ts';
import type { Followed, MatchPage, MatchSummary } from '../../shared/protocol/messages.ts';
import type { PastMatch } from '../../shared/protocol/players.ts';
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

/** Selects listed matches as spectators see them: under a spectator delay, a match both starts and ends late. */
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
  // The union uses two index lookups, whereas a single "or" condition would scan every finished match.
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

  return pageOfMatches(db, rows, limit, (row, players): MatchSummary => ({
    id: row.id,
    mode: row.mode,
    startedAt: row.started_at,
    players: players.map(({ name, bot }) => ({ name, bot })),
    ...(status === 'live' ? { watchLink: row.watch_link! } : { result: JSON.parse(row.result!) as Result }),
  }));
}

/** Makes a page from a query that asked for `limit + 1` rows. The extra row shows that there is a next page. */
export async function pageOfMatches<Row extends { id: string }, Item>(
  db: Queries,
  rows: Row[],
  limit: number,
  describe: (row: Row, players: PastMatch['players']) => Item,
): Promise<{ matches: Item[]; next: string | null }> {
  const page = rows.slice(0, limit);
  const ids = page.map(({ id }) => id);
  const seats = await loadSeats(db, ids);
  const matches = page.map((row) => describe(row, seats.get(row.id)!));
  return { matches, next: rows.length > limit ? ids[limit - 1] : null };
}

/** The watch link of the live public match with the highest `interest`. */
export async function bestLiveMatch(db: Queries): Promise<string | null> {
  const best = await publicMatches(db, 'live')
    .orderBy('interest', 'desc')
    .orderBy('matches.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return best?.watch_link ?? null;
}

/** Returns the secret key in a player's overlay URL. If they have none yet, `fresh` is stored as their key. */
export async function overlayKey(transaction: Queries, playerId: string, fresh: string): Promise<string> {
  const { overlay_key } = await transaction
    .updateTable('players')
    .set((player) => ({ overlay_key: player.fn.coalesce('overlay_key', player.val(fresh)) }))
    .where('id', '=', playerId)
    .returning('overlay_key')
    .executeTakeFirstOrThrow();
  return overlay_key!;
}

/** Finds the player with this overlay key, and the table of their latest match that spectators may see. */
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
