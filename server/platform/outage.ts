import type { Logger } from 'pino';

/** The result codes BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL, CANTOPEN and PROTOCOL. */
const SQLITE_OUTAGES = [5, 6, 7, 8, 10, 13, 14, 15];

/**
 * The SQLSTATE classes for connection errors, transaction conflicts, exhausted resources, shutdowns and system errors,
 * then the codes for a read-only standby, an idle transaction timeout, a missing privilege and a lock timeout.
 */
const POSTGRES_OUTAGES = /^((08|40|53|57|58)...|25006|25P03|42501|55P03)$/;

const connectionFailures = new WeakSet<object>();

/** SQLite's primary result code, if the error came from SQLite. */
export function resultCodeOf(error: unknown): number | undefined {
  const { errcode } = (error ?? {}) as { errcode?: number };
  return errcode && errcode & 0xff;
}

/** Marks an error as a lost connection for `isOutage`. The PostgreSQL driver reports one as a plain `Error`. */
export function markConnectionFailure(error: unknown): void {
  connectionFailures.add(error as object);
}

/** Whether the error means that the database is unavailable, so that the same work may succeed on a retry. */
export function isOutage(error: unknown): boolean {
  const { code = '' } = (error ?? {}) as { code?: string };
  return (
    connectionFailures.has(error as object) ||
    POSTGRES_OUTAGES.test(code) ||
    SQLITE_OUTAGES.includes(resultCodeOf(error) ?? 0)
  );
}

/** Logs the failure of background work: as a warning in a database outage, and otherwise as an error. */
export function logFailure(log: Logger, error: unknown, message: string, ids: object = {}): void {
  log[isOutage(error) ? 'warn' : 'error']({ err: error, ...ids }, message);
}
