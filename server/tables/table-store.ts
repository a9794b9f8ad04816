import { z } from 'zod';
import { newSecret } from '../platform/ids.ts';
import type { Queries, Schema } from '../platform/schema.ts';
import { findRow } from '../platform/store.ts';
import type { Table, TableSnapshot } from './table.ts';

/** Checks only enough of a table's record to detect damage. */
const bodySchema = z.looseObject({
  mode: z.string(),
  house: z.looseObject({}),
  seats: z.array(z.looseObject({}).nullable()),
  game: z.int(),
  matchId: z.string(),
  kicked: z.array(z.string()),
  nextSecret: z.string(),
});

export async function saveTable(db: Queries, table: Table): Promise<void> {
  const { id, seatLink, watchLink, code, touchedAt, ...body } = table;
  const changing = { touched_at: touchedAt, body: JSON.stringify(body) };
  await db
    .insertInto('tables')
    .values({ id, seat_link: seatLink, watch_link: watchLink, code, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
  const members = [table.house.host, ...table.seats.filter((seat) => !seat?.skill)].filter(
    (member) => !!member,
  );
  if (members.length === 0) return;
  await db
    .insertInto('table_members')
    .values(members.map((member) => ({ player_id: member.id, table_id: id })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function loadTable(db: Queries, id: string): Promise<Table> {
  return tableOf(await db.selectFrom('tables').selectAll().where('id', '=', id).executeTakeFirstOrThrow());
}

/** The table that a seat link or a watch link names. */
export async function findTable(db: Queries, link: string): Promise<Table | undefined> {
  const row = await findRow<Schema['tables']>(
    db,
    'select * from tables where seat_link = $1 or watch_link = $1',
    link,
  );
  return row && tableOf(row);
}

export async function findTableByCode(db: Queries, code: string): Promise<Table | undefined> {
  const row = await db.selectFrom('tables').selectAll().where('code', '=', code).executeTakeFirst();
  return row && tableOf(row);
}

/** The table, or nothing if its record is damaged. */
export function readTable(row: Schema['tables']): Table | undefined {
  try {
    return tableOf(row);
  } catch {
    return undefined;
  }
}

/** Rebuilds a damaged table from the snapshot that was stored when its latest match began. */
export async function salvageTable(db: Queries, row: Schema['tables']): Promise<Table> {
  const { showing } = await db
    .selectFrom('matches')
    .select('showing')
    .where('table_id', '=', row.id)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
  const lost = { kicked: [], pausedByHost: false, withheldUntil: 0, nextSecret: newSecret() };
  return tableOf({ ...row, body: JSON.stringify({ ...(JSON.parse(showing) as TableSnapshot), ...lost }) });
}

function tableOf(row: Schema['tables']): Table {
  const body = bodySchema.parse(JSON.parse(row.body)) as unknown as Table;
  return {
    ...body,
    id: row.id,
    seatLink: row.seat_link,
    watchLink: row.watch_link,
    code: row.code,
    touchedAt: row.touched_at,
    ...(row.closed_at !== null && { closed: true }),
  };
}

/** The table with this link, code or id, or at which the match with this id was played. */
export async function findTableId(db: Queries, key: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('tables')
    .select('id')
    .where((table) =>
      table.or((['id', 'seat_link', 'watch_link', 'code'] as const).map((by) => table(by, '=', key))),
    )
    .unionAll(db.selectFrom('matches').select('table_id as id').where('id', '=', key))
    .executeTakeFirst();
  return row?.id;
}
