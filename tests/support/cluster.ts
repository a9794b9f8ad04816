import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { sql } from 'kysely';
import { restoreMatch } from '../../server/matches/restore.ts';
import { loadMatch } from '../../server/store/matches.ts';
import { openPostgres } from '../../server/store/postgres.ts';
import { startNginx, startRedis } from './daemons.ts';
import { Postgres } from './postgres.ts';
import { ServerProcess } from './process.ts';
import { requires } from './requires.ts';

export const OPERATOR_TOKEN = 'the operator of the test cluster';
const REDIS_PASSWORD = 'redis-secret';
const BASE_PATH = '/games/';

/** The topology of docker-compose.yml on loopback: nginx, two game processes, Redis and PostgreSQL. */
export class Cluster {
  async start({ scheme = 'http', env = {} } = {}) {
    this.folder = mkdtempSync(join(tmpdir(), 'lanternfall-cluster-'));
    this.postgres = await Postgres.create();
    this.redis = await startRedis(REDIS_PASSWORD);
    this.databaseUrl = await this.postgres.newDatabase();
    this.database = openPostgres(this.databaseUrl);
    this.redisUrl = `redis://:${REDIS_PASSWORD}@127.0.0.1:${this.redis.port}`;
    this.games = ['game1', 'game2'].map(
      (name) =>
        new ServerProcess(
          { data: this.folder, databaseUrl: this.databaseUrl },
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

  /** Something with a `url` that reaches only this process. */
  door(index) {
    const cluster = this;
    return {
      get url() {
        return `${cluster.url}game${index + 1}/`;
      },
    };
  }

  /** The index of the process that has the tab's room. */
  hostOf(tab) {
    return Number(tab.connection.admission.reservation.publicAddress.at(-1)) - 1;
  }

  async query(text) {
    return (await sql.raw(text).execute(this.database.queries)).rows;
  }

  /** Rebuilt from its log. */
  async latestMatch() {
    const [row] = await this.query('select id from matches order by id desc limit 1');
    return row && restoreMatch(await loadMatch(this.database.queries, row.id));
  }

  async askRedis(...command) {
    const redis = new Redis(this.redisUrl);
    return redis.call(...command).finally(() => redis.disconnect());
  }

  /** The messages that either process has logged as errors. */
  errors() {
    const lines = this.games.flatMap(({ log }) => log.split('\n').filter(Boolean));
    return lines.filter((line) => !/^\{"level":[1-4]0,/.test(line));
  }

  async stop() {
    await Promise.all([
      ...(this.games ?? []).map((game) => game.kill()),
      this.nginx?.stop(),
      this.database?.close(),
    ]);
    await Promise.all([this.redis?.stop('SIGKILL'), this.postgres?.remove()]);
    rmSync(this.folder, { recursive: true });
  }
}

/** A suite with one cluster. */
export function inCluster(title, options, define) {
  requires(
    'initdb',
    'redis-server',
    'nginx',
  )(title, () => {
    const cluster = new Cluster();
    beforeAll(() => cluster.start(options));
    afterAll(() => cluster.stop());
    define(cluster);
  });
}
