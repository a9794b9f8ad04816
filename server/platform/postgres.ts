import type { Socket } from 'node:net';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { markConnectionFailure } from './outage.ts';
import type { Database } from './schema.ts';

const TIMEOUT_MS = 5000;

export function openPostgres(url: string, connections = 10): Database {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);

  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: connections,
    keepAlive: true,
    connectionTimeoutMillis: TIMEOUT_MS,
    // A process that freezes inside a transaction must lose its locks before the others take its matches.
    idle_in_transaction_session_timeout: 2500,
  });
  // A lost connection also fails the query that needed it, and is handled there.
  const ignore = (): void => undefined;
  pool.on('error', ignore);
  pool.on('connect', (client) => {
    client.on('error', ignore);
    // A query that the network swallowed would otherwise wait for the system's timeout, many minutes long.
    const { stream } = client.connection;
    (stream as Socket).setTimeout(3 * TIMEOUT_MS, () => stream.destroy());
  });

  const connect = (): Promise<pg.PoolClient> =>
    pool.connect().catch((error: unknown) => {
      markConnectionFailure(error);
      throw error;
    });
  const queries: Database['queries'] = new Kysely({
    dialect: new PostgresDialect({ pool: { connect, end: () => pool.end(), options: pool.options } }),
    log(event) {
      // A query fails for the database's own reason, for a value that cannot be sent, or because the line is lost.
      if (
        event.level === 'error' &&
        !(event.error instanceof pg.DatabaseError || event.error instanceof TypeError)
      )
        markConnectionFailure(event.error);
    },
  });
  return { queries, shared: true, close: () => queries.destroy() };
}
