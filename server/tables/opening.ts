import { Refusal } from '../../shared/game/refusal.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { lockPlayers } from '../players/store.ts';
import { closeTable } from './closing.ts';
import type { TableServices } from './table-service.ts';
import { readTable, saveTable } from './table-store.ts';
import type { Table } from './table.ts';

export const ROOMS_PER_PLAYER = 50;

const TOO_MANY = new Refusal(
  'too_many_rooms',
  `A player can have ${ROOMS_PER_PLAYER} rooms waiting or in play. Finish a game, or use a room that you have.`,
);

interface Opening {
  table: Table;
  activeAt: number;
}

/**
 * Stores a new table, within its host's limit on open rooms. At the limit, the host's longest-idle solo game is closed,
 * since people often leave those unfinished, and its table's id is returned as `displaced`.
 */
export async function openTable(
  transaction: Queries,
  table: Table,
  { timing, hooks }: TableServices,
): Promise<{ displaced?: string } | Refusal> {
  const hostId = table.house.host?.id;
  if (!hostId) return saveTable(transaction, table).then(() => ({}));

  await lockPlayers(transaction, [hostId]);
  const theirs = transaction.updateTable('table_members').where('player_id', '=', hostId);
  const counted = await transaction
    .selectFrom('table_members')
    .select('table_id')
    .where('player_id', '=', hostId)
    .where('opened_at', 'is not', null)
    .where('table_id', '!=', table.id)
    .execute();

  let displaced: string | undefined;
  // The count is not updated when a game ends, so it is recalculated when it reaches the limit.
  if (counted.length >= ROOMS_PER_PLAYER) {
    const ids = counted.map((row) => row.table_id);
    const open = await stillOpen(transaction, ids, timing.tableWaitMs);
    if (open.length >= ROOMS_PER_PLAYER) {
      displaced = open.sort((a, b) => a.activeAt - b.activeAt).find(isSolo)?.table.id;
      if (!displaced) return TOO_MANY;
      await closeTable(transaction, displaced, 'away', hooks);
    }
    const over = ids.filter((id) => id === displaced || !open.some((opening) => opening.table.id === id));
    await theirs.set({ opened_at: null }).where('table_id', 'in', over).execute();
  }
  await saveTable(transaction, table);
  await theirs.set({ opened_at: steadyClock.now() }).where('table_id', '=', table.id).execute();
  return { displaced };
}

/** Returns the tables that have a live match or are still waiting for their first match. */
async function stillOpen(db: Queries, ids: string[], waitMs: number): Promise<Opening[]> {
  const rows = await db
    .selectFrom('tables')
    .leftJoin('matches', (join) => join.onRef('table_id', '=', 'tables.id').on('result', 'is', null))
    .selectAll('tables')
    .select((match) => [
      'started_at',
      'suspended_at',
      match
        .selectFrom('entries')
        .select('stored_at')
        .whereRef('match_id', '=', 'matches.id')
        .orderBy('seq', 'desc')
        .limit(1)
        .as('moved_at'),
    ])
    .where('tables.id', 'in', ids)
    .where('closed_at', 'is', null)
    .execute();
  return rows.flatMap((row) => {
    const table = readTable(row);
    const waiting = table?.game === 0 && table.touchedAt > steadyClock.now() - waitMs;
    return table && (waiting || row.started_at)
      ? { table, activeAt: row.suspended_at ?? row.moved_at ?? row.started_at ?? table.touchedAt }
      : [];
  });
}

function isSolo({ table }: Opening): boolean {
  return !table.house.hosted && table.seats.filter((seat) => !seat?.skill).length === 1;
}
