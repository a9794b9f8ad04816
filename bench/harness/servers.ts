// Starts and stops everything that the suites measure: our server, a cluster of it, and the peers' servers.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { OPERATOR_HEADER } from '../../shared/protocol/messages.ts';
import { ServerProcess } from '../../tests/support/process.ts';
import { Cluster } from '../../tests/support/topology.ts';
import { Meter, PROBE_OPTIONS, readStat } from './meter.ts';

/** All simulated players share one address, so they send this token to be exempt from the per-address limits. */
export const OPERATOR_TOKEN = 'lanternfall-bench';
export const AS_OPERATOR = { [OPERATOR_HEADER]: OPERATOR_TOKEN };
/** A peer is compiled into this folder, from which Node resolves both the peers' packages and the product's. */
const COMPILED = join(import.meta.dirname, '../node_modules/.cache/servers');

export interface Measured {
  url: string;
  meter: Meter;
}

/** The built `lanternfall serve`, on a new SQLite store on disk. */
export class Lanternfall extends ServerProcess implements Measured {
  meter!: Meter;

  override async start(): Promise<void> {
    await super.start();
    this.meter = new Meter(this.child!);
  }
}

export async function withLanternfall<T>(use: (server: Lanternfall) => Promise<T>): Promise<T> {
  const data = mkdtempSync(join(tmpdir(), 'lanternfall-bench-'));
  const env = {
    LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN,
    LANTERNFALL_TRUSTED_PROXIES: '1',
    NODE_OPTIONS: PROBE_OPTIONS,
  };
  const server = new Lanternfall({ data }, env);
  try {
    await server.start();
    return await use(server);
  } catch (error) {
    console.error(server.log);
    throw error;
  } finally {
    await server.kill();
    rmSync(data, { recursive: true });
  }
}

/** Runs two game processes behind nginx, with PostgreSQL and Redis. */
export async function withCluster<T>(use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const cluster = new Cluster();
  try {
    await cluster.start({ env: { LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN } });
    return await use(cluster);
  } finally {
    await cluster.stop();
  }
}

/** The ids of the top-level processes of each program in a cluster. */
export async function programsOf(cluster: Cluster): Promise<Record<string, number[]>> {
  const [{ pid }] = await cluster.query('select pg_backend_pid() as pid');
  return {
    games: cluster.games.map(({ child }) => child!.pid!),
    PostgreSQL: [readStat(Number(pid))!.parent],
    Redis: [cluster.redis!.child.pid!],
    nginx: [cluster.nginx!.child.pid!],
  };
}

/** Runs a suite's `peer.ts`, which must print its address. It is compiled as ours is, and runs in production mode. */
export async function withPeer<T>(suite: string, use: (server: Measured) => Promise<T>): Promise<T> {
  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      ssr: join(import.meta.dirname, '..', suite, 'peer.ts'),
      outDir: COMPILED,
      target: 'node26',
      rolldownOptions: { output: { entryFileNames: `${suite}.mjs` } },
    },
  });
  const child = spawn(process.execPath, [join(COMPILED, `${suite}.mjs`)], {
    env: { NODE_ENV: 'production', NODE_OPTIONS: PROBE_OPTIONS },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  try {
    const meter = new Meter(child);
    return await use({ url: await meter.lineStarting('http://'), meter });
  } finally {
    child.kill();
  }
}
