import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { OPERATOR_HEADER } from '../shared/protocol/messages.ts';
import { ServerProcess } from '../tests/support/process.ts';
import { Meter, PROBE_OPTIONS } from './meter.ts';

/** Lifts the limits on one address, which stands for every player here. */
export const OPERATOR_TOKEN = 'lanternfall-bench';
export const AS_OPERATOR = { [OPERATOR_HEADER]: OPERATOR_TOKEN };
/** From here, a compiled server finds the peers' packages and the product's. */
const COMPILED = join(import.meta.dirname, 'node_modules/.cache/servers');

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

/** `prepare` can fill the store's folder before the server starts. */
export async function withLanternfall<T>(
  use: (server: Lanternfall) => Promise<T>,
  prepare?: (data: string) => Promise<unknown>,
): Promise<T> {
  const data = mkdtempSync(join(tmpdir(), 'lanternfall-bench-'));
  const env = {
    LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN,
    LANTERNFALL_TRUSTED_PROXIES: '1',
    NODE_OPTIONS: PROBE_OPTIONS,
  };
  const server = new Lanternfall({ data }, env);
  try {
    await prepare?.(data);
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

/** Runs a server in this folder that prints its address, compiled as ours is and in production mode. */
export async function withPeer<T>(name: string, use: (server: Measured) => Promise<T>): Promise<T> {
  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      ssr: join(import.meta.dirname, `${name}.ts`),
      outDir: COMPILED,
      target: 'node26',
      rolldownOptions: { output: { entryFileNames: '[name].mjs' } },
    },
  });
  const child = spawn(process.execPath, [join(COMPILED, `${name}.mjs`)], {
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
