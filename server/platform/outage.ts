import type { Logger } from 'pino';

/** BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL, CANTOPEN and PROTOCOL. */
const SQLITE_OUTAGES = [5, 6, 7, 8, 10, 13, 14, 15];

/**
 * The classes for connections, conflicts between transactions, resources, shutdowns and the system. Then a read-only
 * standby, an idle transaction that was ended, a lost privilege and a lock's time-out.
 */
const POSTGRES_OUTAGES = /^((08|40|53|57|58)...|25006|25P03|42501|55P03)$/;

const connectionFailures = new WeakSet<object>();

/** SQLite's primary result code, if the error came from SQLite. */
export function resultCodeOf(error: unknown): number | undefined {
  const { errcode } = (error ?? {}) as { errcode?: number };
  return errcode && errcode & 0xff;
}

/** The PostgreSQL driver reports a lost connection as a plain `Error`, so it is marked where it arises. */
export function markConnectionFailure(error: unknown): void {
  connectionFailures.add(error as object);
}

/** Whether the database itself is out of order, so that the same work can succeed later. */
export function isOutage(error: unknown): boolean {
  const { code = '' } = (error ?? {}) as { code?: string };
  return (
    connectionFailures.has(error as object) ||
    POSTGRES_OUTAGES.test(code) ||
    SQLITE_OUTAGES.includes(resultCodeOf(error) ?? 0)
  );
}

/** For work that nobody waits on. An outage is a warning, and anything else is a fault. */
export function logFailure(log: Logger, error: unknown, message: string, ids: object = {}): void {
  log[isOutage(error) ? 'warn' : 'error']({ err: error, ...ids }, message);
}
