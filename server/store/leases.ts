import { sql } from 'kysely';
import type { Queries } from './schema.ts';

/** What one process at a time may serve: a table's play room or watch room, a mode's queue, or a tournament. */
export type LeaseKind = 'play' | 'watch' | 'queue' | 'tournament';
export type LeaseName = `${LeaseKind}:${string}`;

/** Gives the process those of the names that are free, and returns the owner of each. */
export async function claimLeases(
  db: Queries,
  processId: string,
  names: string[],
): Promise<Map<string, string>> {
  await db
    .insertInto('leases')
    // In one order everywhere, so that two claims cannot each wait for the other.
    .values(names.toSorted().map((name) => ({ name, process_id: processId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return loadOwners(db, names);
}

export async function loadOwners(db: Queries, names: string[]): Promise<Map<string, string>> {
  const rows = await db.selectFrom('leases').selectAll().where('name', 'in', names).execute();
  return new Map(rows.map((row) => [row.name, row.process_id]));
}

export async function dropLeases(db: Queries, processId: string, names: string[]): Promise<void> {
  await db.deleteFrom('leases').where('process_id', '=', processId).where('name', 'in', names).execute();
}

/** Those of the names that the process has, which it then keeps until the transaction ends. */
export async function pinLeases(
  transaction: Queries,
  processId: string,
  names: string[],
): Promise<Set<string>> {
  const rows = await transaction
    .selectFrom('leases')
    .select('name')
    .where('name', 'in', names)
    .where('process_id', '=', processId)
    .forKeyShare()
    .execute();
  return new Set(rows.map(({ name }) => name));
}

/** The tables with a live match that no process serves. */
export async function orphanedTables(db: Queries): Promise<string[]> {
  const rows = await db
    .selectFrom('matches')
    .leftJoin('leases', (join) => join.on('leases.name', '=', sql<string>`'play:' || matches.table_id`))
    .select('table_id')
    .where('result', 'is', null)
    .where('suspended_at', 'is', null)
    .where('leases.name', 'is', null)
    .execute();
  return rows.map((row) => row.table_id);
}
