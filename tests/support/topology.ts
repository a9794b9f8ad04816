import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { sql } from 'kysely';
import { openPostgres } from '../../server/platform/postgres.ts';
import type { Database } from '../../server/platform/schema.ts';
import { loadMatch } from '../../server/tables/match-store.ts';
import { restoreMatch } from '../../server/tables/restore.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { type Daemon, startNginx, startRedis } from './daemons.ts';
import { Postgres } from './postgres.ts';
import { ServerProcess } from './process.ts';

export const OPERATOR_TOKEN = 'the operator of the test cluster';
const REDIS_PASSWORD = 'redis-secret';
const NAMES = ['game1', 'game2'];
const BASE_PATH = '/games/';

/** The topology of docker-compose.yml on loopback: nginx, two game processes, Redis and PostgreSQL. */
export class Cluster {
  url = '';
  folder = '';
  databaseUrl = '';
  redisUrl = '';
  games: ServerProcess[] = [];
  postgres?: Postgres;
  redis?: Daemon;
  nginx?: Daemon;
  database?: Database;
  async start({ scheme = 'http', env = {} } = {}) {
    this.folder = mkdtempSync(join(tmpdir(), 'lanternfall-cluster-'));
    this.postgres = await Postgres.create();
    this.redis = await startRedis(REDIS_PASSWORD);
    this.databaseUrl = await this.postgres.newDatabase();
    this.database = openPostgres(this.databaseUrl);
    this.redisUrl = `redis://:${REDIS_PASSWORD}@127.0.0.1:${this.redis.port}`;
    // Each process has its own database role, so that a test can disconnect just one.
    for (const name of NAMES) await this.query(`create role ${name} superuser login`);
    this.games = NAMES.map(
      (name) =>
        new ServerProcess(
          { data: this.folder, databaseUrl: this.databaseUrl.replace('postgres@', `${name}@`) },
          {
            REDIS_URL: this.redisUrl,
            LANTERNFALL_PUBLIC_ADDRESS: BASE_PATH + name,
            LANTERNFALL_TRUSTED_PROXIES: '1',
            LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN,
            ...env,
          },
        ),
    );
    await Promise.all(this.games.map((game) => game.start()));
    const [GAME1, GAME2] = this.games.map(({ url }) => new URL(url).host);
    this.nginx = await startNginx(this.folder, { GAME1, GAME2, BASE_PATH, SCHEME: scheme });
    this.url = `${scheme}://127.0.0.1:${this.nginx.port}${BASE_PATH}`;
  }

  /** An object whose `url` reaches only the game process with this index. */
  directTo(index: number) {
    const url = () => `${this.url}game${index + 1}/`;
    return {
      get url() {
        return url();
      },
    };
  }

  /** The index of the process that has the tab's room. */
  hostOf(tab: TableClient) {
    return Number(tab.connection.admission!.reservation.publicAddress!.at(-1)) - 1;
  }

  async query(text: string) {
    return (await sql.raw<Record<string, string>>(text).execute(this.database!.queries)).rows;
  }

  /** The latest match, rebuilt from its stored log. */
  async latestMatch() {
    const [row] = await this.query('select id from matches order by id desc limit 1');
    return row && restoreMatch(await loadMatch(this.database!.queries, row.id));
  }

  async askRedis(command: string, ...args: string[]) {
    const redis = new Redis(this.redisUrl);
    return redis.call(command, ...args).finally(() => redis.disconnect());
  }

  /** The messages that either process has logged as errors. */
  errors() {
    const lines = this.games.flatMap(({ log }) => log.split('\n').filter(Boolean));
    return lines.filter((line) => !/^\{"level":[1-4]0,/.test(line));
  }

  async stop() {
    await Promise.all([...this.games.map((game) => game.kill()), this.nginx?.stop(), this.database?.close()]);
    await Promise.all([this.redis?.stop('SIGKILL'), this.postgres?.remove()]);
    rmSync(this.folder, { recursive: true });
  }
}
