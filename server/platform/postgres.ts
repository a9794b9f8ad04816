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
    // A process that hangs in a transaction must lose its locks before other processes take over its matches.
    idle_in_transaction_session_timeout: 2500,
  });
  // Error events can be ignored, because a lost connection also fails its query and is handled there.
  const ignore = (): void => undefined;
  pool.on('error', ignore);
  pool.on('connect', (client) => {
    client.on('error', ignore);
    // Without this, a query whose packets are dropped would wait many minutes for the TCP timeout.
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
      // An error that is neither the database's own nor about an unsendable value means that the connection was lost.
      if (
        event.level === 'error' &&
        !(event.error instanceof pg.DatabaseError || event.error instanceof TypeError)
      )
        markConnectionFailure(event.error);
    },
  });
  return { queries, shared: true, close: () => queries.destroy() };
}
