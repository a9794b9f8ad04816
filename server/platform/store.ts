import { CompiledQuery } from 'kysely';
import pTimeout from 'p-timeout';
import type { Logger } from 'pino';
import { migrate } from './migrations.ts';
import { logFailure } from './outage.ts';
import type { Database, Queries } from './schema.ts';
import { openSqlite } from './sqlite.ts';
import { type Work, WriteBatcher } from './write-batcher.ts';

const PROBE_MS = 1000;

interface StoreLocation {
  /** The folder for the SQLite file. */
  data: string;
  /** The URL of a PostgreSQL database to use instead of SQLite. */
  databaseUrl?: string;
}

/** The database, migrated to the current version. Read through `queries`, and write through `writes`. */
export class Store {
  readonly queries: Queries;
  readonly writes: WriteBatcher;
  /** Whether other processes can write at the same time. */
  readonly shared: boolean;
  private readonly database: Database;
  private readonly log: Logger;
  private closing: Promise<void> | undefined;

  private constructor(database: Database, log: Logger) {
    this.database = database;
    this.log = log;
    this.queries = database.queries;
    this.shared = database.shared;
    this.writes = new WriteBatcher(database, log);
  }

  static async open({ data, databaseUrl }: StoreLocation, log: Logger): Promise<Store> {
    const database = databaseUrl
      ? (await import('./postgres.ts')).openPostgres(databaseUrl)
      : openSqlite(data);
    try {
      await migrate(database.queries);
    } catch (error) {
      await database.close();
      const { message, code } = error as { message: string; code?: string };
      throw new Error(
        `Cannot use the ${databaseUrl ? 'database at DATABASE_URL' : `data folder ${data}`}. ${message || code}`,
        { cause: error },
      );
    }
    return new Store(database, log);
  }

  /** Queues a write without waiting for it. If it fails, `failure` is logged. */
  writeInBackground(work: Work<unknown>, failure: string): void {
    this.writes.run(work).catch((error: unknown) => logFailure(this.log, error, failure));
  }

  async isHealthy(): Promise<boolean> {
    if (this.writes.stalled) return false;
    const probe = this.queries.selectFrom('secrets').select('name').limit(1).execute();
    return pTimeout(probe, { milliseconds: PROBE_MS }).then(
      () => true,
      () => false,
    );
  }

  /** It is safe to call again. Whatever was committed is kept even if closing fails. */
  close(): Promise<void> {
    return (this.closing ??= this.writes
      .close()
      .then(() => this.database.close())
      .catch((error: unknown) => this.log.error({ err: error }, 'The store did not close cleanly.')));
  }
}

/** Runs raw SQL with `key` as `$1`. It is for frequent lookups, where building a query costs more than running it. */
export async function findRow<Row>(db: Queries, text: string, key: string): Promise<Row | undefined> {
  return (await db.executeQuery<Row>(CompiledQuery.raw(text, [key]))).rows[0];
}
