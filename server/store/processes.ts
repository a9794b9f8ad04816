import type { Queries } from './schema.ts';

/** Whatever the process had leased before is given up. */
export async function enrolProcess(db: Queries, id: string): Promise<void> {
  await removeProcess(db, id);
  await db.insertInto('processes').values({ id, beats: 0 }).execute();
}

/** Returns false if the process has been taken for dead. */
export async function recordBeat(db: Queries, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('processes')
    .set((process) => ({ beats: process('beats', '+', 1) }))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export async function loadBeats(db: Queries): Promise<Map<string, number>> {
  const rows = await db.selectFrom('processes').selectAll().orderBy('id').execute();
  return new Map(rows.map(({ id, beats }) => [id, beats]));
}

/** Its leases go with it. With `beats`, it is removed only if it has shown no life since. */
export async function removeProcess(db: Queries, id: string, beats?: number): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('processes')
    .where('id', '=', id)
    .$if(beats !== undefined, (query) => query.where('beats', '=', beats!))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
