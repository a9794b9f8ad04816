import type { TableClient } from '../shared/protocol/table-client.ts';
import type { ServerProcess } from '../tests/support/process.ts';
import { Cluster } from '../tests/support/topology.ts';
import { until } from '../tests/support/until.ts';
import { canPlay, isBack, openRealDuels, TIMEOUT_MS, play } from './real-duels.ts';
import { OPERATOR_TOKEN } from './servers.ts';
import { type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const MATCHES = 400;
const TARGET_SECONDS = 10;
const SIGNALS = { drained: 'SIGTERM', killed: 'SIGKILL', frozen: 'SIGSTOP' } as const;

/** Takes one of a cluster's two processes away in each manner, and times its players' return through nginx. */
export async function failoverSuite({ scale }: Options): Promise<Report> {
  const table: Record<string, object> = {};
  for (const [manner, signal] of Object.entries(SIGNALS)) {
    showProgress(`failover: ${manner}…`);
    const cluster = new Cluster();
    let tables: TableClient[][] = [];
    try {
      await cluster.start({ env: { LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN } });
      tables = await openRealDuels(cluster.url, scaled(MATCHES, scale));
      await Promise.all(tables.map((players) => play(players, 6)));
      table[manner] = await timeReturn(cluster, cluster.games[0], signal, tables.flat());
      await Promise.all(tables.map((players) => play(players, 1)));
    } finally {
      for (const { connection } of tables.flat()) connection.close();
      await cluster.stop();
    }
  }
  return {
    title: `seconds from the signal until the last player is back (target: ${TARGET_SECONDS})`,
    table,
    results: { ...table, targetSeconds: TARGET_SECONDS },
  };
}

async function timeReturn(
  cluster: Cluster,
  { child }: ServerProcess,
  signal: NodeJS.Signals,
  clients: TableClient[],
): Promise<object> {
  const moved = clients.filter((client) => cluster.hostOf(client) === 0);
  const began = performance.now();
  const secondsUntil = async (holds: (client: TableClient) => boolean): Promise<number> => {
    await until(() => moved.every((client) => cluster.hostOf(client) === 1 && holds(client)), TIMEOUT_MS);
    return rounded((performance.now() - began) / 1000);
  };
  child!.kill(signal);
  return { players: moved.length, back: await secondsUntil(isBack), playable: await secondsUntil(canPlay) };
}
