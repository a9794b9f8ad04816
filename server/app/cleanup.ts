import { setTimeout as delay } from 'node:timers/promises';
import { logFailure } from '../platform/outage.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { Store } from '../platform/store.ts';
import { exemptFromCleanUp } from '../players/store.ts';
import type { RoomRegistry } from '../rooms/registry.ts';
import { endMatch } from '../tables/closing.ts';
import type { MatchHooks } from '../tables/match-store.ts';
import type { TableServices } from '../tables/table-service.ts';

const DAY_MS = 24 * 60 * 60_000;
/** How long unused things are kept. A table's links expire much sooner, but can say why while its record exists. */
export const UNUSED_MS = { table: 7 * DAY_MS, guest: 30 * DAY_MS, soloGame: 30 * DAY_MS };

/** The clean-up shares its commits with the moves of live games, so it works in small batches. */
const BATCH = 100;
const REST_MS = 20;

interface Batch {
  examined: number;
  deleted: number;
}

/** Starts the periodic clean-up of the database, and returns a function that stops it. */
export function startCleanUps({ store, hooks, timing, log }: TableServices, rooms: RoomRegistry): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const timer = setTimeout(() => {
    // Resetting the clock is safe with no room open, because no game clock is running and no result is being delayed.
    if (rooms.isEmpty) steadyClock.resync();
    void sweep(store, hooks, signal)
      .then((swept) => swept.tables + swept.guests > 0 && log.info(swept, 'Deleted what nobody had used.'))
      .catch((error: unknown) => signal.aborted || logFailure(log, error, 'The clean-up failed.'))
      .then(() => signal.aborted || timer.refresh());
  }, timing.sweepMs).unref();
  return () => {
    stopping.abort();
    clearTimeout(timer);
  };
}

/**
 * Deletes the tables and guests that were never used. Rows that are still needed are marked, and not examined again.
 * Every process of a cluster runs this, and each skips the rows that another has locked.
 */
export async function sweep(
  store: Store,
  hooks: MatchHooks[],
  signal: AbortSignal,
): Promise<{ tables: number; guests: number }> {
  const drain = async (step: (transaction: Queries, lock: boolean) => Promise<Batch>): Promise<number> => {
    for (let total = 0; ; await delay(REST_MS, 0, { signal })) {
      const { examined, deleted } = await store.writes.run((transaction) => step(transaction, store.shared));
      total += deleted;
      if (examined < BATCH) return total;
    }
  };
  while (await store.writes.run((transaction) => endOldSoloGame(transaction, hooks)))
    await delay(REST_MS, 0, { signal });
  return { tables: await drain(sweepTables), guests: await drain(sweepGuests) };
}

/** Ends one long-abandoned solo game with its current score. Returns whether there was one. */
async function endOldSoloGame(transaction: Queries, hooks: MatchHooks[]): Promise<boolean> {
  const match = await transaction
    .selectFrom('matches')
    .select('table_id')
    .where('suspended_at', '<', steadyClock.now() - UNUSED_MS.soloGame)
    .limit(1)
    .executeTakeFirst();
  return !!match && (await endMatch(transaction, match.table_id, 'away', hooks)) !== undefined;
}

async function sweepTables(transaction: Queries, lock: boolean): Promise<Batch> {
  const rows = await transaction
    .selectFrom('tables')
    .select('id')
    .where('kept_at', 'is', null)
    .where('touched_at', '<', steadyClock.now() - UNUSED_MS.table)
    .limit(BATCH)
    .$if(lock, (query) => query.forUpdate().skipLocked())
    .execute();
  if (rows.length === 0) return { examined: 0, deleted: 0 };

  const ids = idsOf(rows);
  const [played, fixtures] = (['matches', 'tournament_tables'] as const).map((user) =>
    transaction.selectFrom(user).select('table_id').where('table_id', 'in', ids),
  );
  const gone = await transaction
    .deleteFrom('tables')
    .where('id', 'in', ids)
    .where('id', 'not in', played.union(fixtures))
    .returning('id')
    .execute();
  if (gone.length > 0)
    await transaction.deleteFrom('table_members').where('table_id', 'in', idsOf(gone)).execute();
  await transaction
    .updateTable('tables')
    .set({ kept_at: steadyClock.now() })
    .where('id', 'in', ids)
    .execute();
  return { examined: ids.length, deleted: gone.length };
}

/** Deletes unused guests. Any with progress or a rating has a match seat, and tournaments mark theirs as kept. */
async function sweepGuests(transaction: Queries, lock: boolean): Promise<Batch> {
  const rows = await transaction
    .selectFrom('players')
    .select('id')
    .where('seen_at', '<', steadyClock.now() - UNUSED_MS.guest)
    .limit(BATCH)
    .$if(lock, (query) => query.forUpdate().skipLocked())
    .execute();
  if (rows.length === 0) return { examined: 0, deleted: 0 };

  const ids = idsOf(rows);
  const [played, members] = (['match_seats', 'table_members'] as const).map((user) =>
    transaction.selectFrom(user).select('player_id').where('player_id', 'in', ids),
  );
  const gone = await transaction
    .deleteFrom('players')
    .where('id', 'in', ids)
    .where('login', 'is', null)
    .where('overlay_key', 'is', null)
    .where('banned_at', 'is', null)
    .where('id', 'not in', played.union(members))
    .returning('id')
    .execute();
  if (gone.length > 0)
    await transaction.deleteFrom('rated_seats').where('player_id', 'in', idsOf(gone)).execute();
  await exemptFromCleanUp(transaction, ids);
  return { examined: ids.length, deleted: gone.length };
}

function idsOf(rows: { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}
