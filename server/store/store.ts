import pTimeout from 'p-timeout';
import type { Logger } from 'pino';
import { Journal } from './journal.ts';
import { migrate } from './migrations.ts';
import type { Database, Queries } from './schema.ts';
import { openSqlite } from './sqlite.ts';

const PROBE_MS = 1000;

interface StoreLocation {
  /** The folder for the SQLite file. */
  data: string;
  /** Use PostgreSQL instead. */
  databaseUrl?: string;
}

/** The database, at the current format version. Read through `queries`, and write through `journal`. */
export class Store {
  readonly queries: Queries;
  readonly journal: Journal;
  /** Whether other processes can write at the same time. */
  readonly shared: boolean;

  private constructor(
    private readonly database: Database,
    log: Logger,
  ) {
    this.queries = database.queries;
    this.shared = database.shared;
    this.journal = new Journal(database, log);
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

  async isHealthy(): Promise<boolean> {
    if (this.journal.stalled) return false;
    const probe = this.queries.selectFrom('secrets').select('name').limit(1).execute();
    return pTimeout(probe, { milliseconds: PROBE_MS }).then(
      () => true,
      () => false,
    );
  }

  async close(): Promise<void> {
    await this.journal.close();
    await this.database.close();
  }
}
