import { closeSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { resultCodeOf } from './outage.ts';
import type { Database } from './schema.ts';

const DATABASE_FILE = 'lanternfall.db';
/** The database holds the signing secret and live matches' seeds. */
const OWNER_ONLY = 0o600;
/** Each live match keeps a page or two in use, and SQLite's default cache holds only 500 pages. */
const CACHE_KIB = 64 * 1024;
/** The same pages are rewritten repeatedly, so less frequent checkpoints copy less data in total. */
const CHECKPOINT_PAGES = 4000;
/** How long shutdown waits for a reader, such as a backup, that blocks the final checkpoint. */
const READER_WAIT_MS = 2000;
const SQLITE_BUSY = 5;

/** Runs migrations in a transaction, so a crash cannot half apply one. Kysely assumes that SQLite cannot do this. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return new TransactionalAdapter();
  }
}

export function openSqlite(folder: string): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = lockFolder(folder);
  const file = join(folder, DATABASE_FILE);
  try {
    if (!existsSync(file)) closeSync(openSync(file, 'wx', OWNER_ONLY));
    const connection = new DatabaseSync(file);
    // FULL syncs the log at every commit, which is what makes a move survive a power cut.
    connection.exec('pragma journal_mode = wal; pragma synchronous = full');
    connection.exec(`pragma cache_size = -${CACHE_KIB}; pragma wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    const queries: Database['queries'] = new Kysely({
      dialect: new Dialect({ database: adaptForKysely(connection) }),
    });
    return {
      queries,
      shared: false,
      async close() {
        await queries.destroy().finally(() => lock.close());
      },
    };
  } catch (error) {
    lock.close();
    throw new Error(`Cannot open ${file}: ${(error as Error).message}`, { cause: error });
  }
}

/** Writes a consistent copy, even while a server is running. It never overwrites a file. */
export async function backUpSqlite(folder: string, target: string): Promise<void> {
  const file = join(folder, DATABASE_FILE);
  if (!existsSync(file))
    throw new Error(`There is no database at ${file}. Name the data folder with --data.`);
  if (existsSync(target)) throw new Error(`${target} already exists. Choose a new name.`);

  const copy = await open(target, 'wx', OWNER_ONLY);
  const connection = new DatabaseSync(file, { timeout: 5000 });
  try {
    connection.prepare('vacuum into ?').run(target);
    await copy.sync();
  } catch (error) {
    rmSync(target);
    throw error;
  } finally {
    connection.close();
    await copy.close();
  }
}

/** Locks the folder with SQLite's file lock, which the operating system releases even if the process crashes. */
function lockFolder(folder: string): DatabaseSync {
  const lock = new DatabaseSync(join(folder, 'server.lock'));
  try {
    lock.exec('pragma journal_mode = off; begin exclusive');
    return lock;
  } catch (error) {
    lock.close();
    if (resultCodeOf(error) !== SQLITE_BUSY) throw error;
    throw new Error(
      `Another Lanternfall server is using ${folder}. Stop it, or choose another folder with --data.`,
      { cause: error },
    );
  }
}

function adaptForKysely(connection: DatabaseSync): SqliteDatabase {
  // Statements are cached, because preparing one costs more than running it.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 256,
    memoMethod: (sql) => prepare(connection, sql),
  });
  return {
    prepare: (sql) => statements.memo(sql),
    close: () => checkpointAndClose(connection),
    get inTransaction() {
      return connection.isTransaction;
    },
  };
}

function prepare(connection: DatabaseSync, sql: string): SqliteStatement {
  // Raw queries use PostgreSQL's `$1` placeholders, which SQLite would treat as named parameters.
  const statement = connection.prepare(sql.replace(/\$(?=\d)/g, '?'));
  return {
    reader: statement.columns().length > 0,
    all: (parameters: SQLInputValue[]) => statement.all(...parameters),
    run: (parameters: SQLInputValue[]) => statement.run(...parameters),
    iterate: (parameters: SQLInputValue[]) => statement.iterate(...parameters),
  };
}

/** Moves the write-ahead log into the database file. A plain close skips this if another program has the file open. */
function checkpointAndClose(connection: DatabaseSync): void {
  try {
    connection.exec(`pragma busy_timeout = ${READER_WAIT_MS}`);
    const { log, checkpointed } = connection.prepare('pragma wal_checkpoint(full)').get()!;
    if (log !== checkpointed) throw new Error('Another program is reading the database.');
  } catch (error) {
    throw new Error(`Some data is still in ${DATABASE_FILE}-wal. Keep that file with the database.`, {
      cause: error,
    });
  } finally {
    connection.close();
  }
}
