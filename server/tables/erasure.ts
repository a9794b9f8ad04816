import { DELETED_NAME } from '../../shared/protocol/players.ts';
import type { Queries } from '../platform/schema.ts';
import type { Store } from '../platform/store.ts';
import { withErased, withName } from './seating.ts';
import type { Table, TableSnapshot } from './table.ts';

/** A long history is erased in small batches, so that it does not delay the moves that share each commit. */
const TABLES_AT_ONCE = 25;

/** Takes a deleted account's name out of every table and match that it was in. */
export async function eraseFromTables({ queries, writes }: Store, id: string): Promise<void> {
  const visits = await queries
    .selectFrom('table_members')
    .select('table_id')
    .where('player_id', '=', id)
    .execute();
  while (visits.length > 0) {
    const tableIds = visits.splice(0, TABLES_AT_ONCE).map((visit) => visit.table_id);
    await writes.run((transaction) => eraseName(transaction, id, tableIds));
  }
}

/** Updates matches, then seats, then tables. Storing a result locks them in the same order, which avoids deadlock. */
async function eraseName(transaction: Queries, id: string, tableIds: string[]): Promise<void> {
  const matches = transaction.selectFrom('matches').select('id').where('table_id', 'in', tableIds);
  for (const match of await matches.select('showing').orderBy('id').execute())
    await transaction
      .updateTable('matches')
      .set({
        showing: rewrite(match.showing, (showing: TableSnapshot) =>
          withName(showing, { id, name: DELETED_NAME }),
        ),
      })
      .where('id', '=', match.id)
      .execute();
  await transaction
    .updateTable('match_seats')
    .set({ name: DELETED_NAME, player_id: null })
    .where('player_id', '=', id)
    .where('match_id', 'in', matches)
    .execute();

  const tables = await transaction
    .selectFrom('tables')
    .select(['id', 'body'])
    .where('id', 'in', tableIds)
    .execute();
  for (const table of tables) {
    // A table that has changed since it was read is skipped. It has an open room, which erases the name itself.
    await transaction
      .updateTable('tables')
      .set({ body: rewrite(table.body, (body: Table) => withErased(body, id)) })
      .where('id', '=', table.id)
      .where('body', '=', table.body)
      .execute();
  }
}

/** Applies `change` to a JSON record. A damaged record is emptied, because it may still contain the name. */
function rewrite<T>(json: string, change: (record: T) => T): string {
  try {
    return JSON.stringify(change(JSON.parse(json) as T));
  } catch {
    return '';
  }
}
