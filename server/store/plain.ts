import { CompiledQuery } from 'kysely';
import type { Queries } from './schema.ts';

/** For the lookups that every join makes, where building the query costs more than running it. `$1` is the key. */
export async function findRow<Row>(db: Queries, text: string, key: string): Promise<Row | undefined> {
  return (await db.executeQuery<Row>(CompiledQuery.raw(text, [key]))).rows[0];
}
