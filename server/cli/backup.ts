import { readSettings } from '../platform/settings.ts';
import { backUpSqlite } from '../platform/sqlite.ts';

export async function backup(file: string, flags: { data?: string }): Promise<void> {
  const { data, databaseUrl } = readSettings(flags);
  if (databaseUrl && flags.data === undefined) {
    throw new Error('DATABASE_URL is set, so the data is in PostgreSQL. Back it up with pg_dump.');
  }
  await backUpSqlite(data, file);
  console.log(`Wrote ${file}`);
}
