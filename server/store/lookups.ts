import type { Identity } from '../../shared/protocol/messages.ts';
import { nameKey } from '../players/names.ts';
import { identityOf } from './players.ts';
import type { Queries } from './schema.ts';

/** The player with this id, or else up to `limit` with this name, newest first. An account shares its name with nobody. */
export async function findPlayers(db: Queries, id: string, name: string, limit: number): Promise<Identity[]> {
  const players = db.selectFrom('players').select(['id', 'name', 'bot', 'login']);
  for (const [column, value] of [
    ['id', id],
    ['login', nameKey(name)],
    ['name_key', nameKey(name)],
  ] as const) {
    const rows = await players.where(column, '=', value).orderBy('id', 'desc').limit(limit).execute();
    if (rows.length > 0) return rows.map(identityOf);
  }
  return [];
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
