import { readdirSync, readFileSync } from 'node:fs';
import { Cluster } from '../tests/support/topology.ts';
import { openDuels, playEvenly } from './duel-load.ts';
import { openMany } from './players.ts';
import { OPERATOR_TOKEN } from './servers.ts';
import { latencies, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const MATCHES = 3000;
const SECONDS_BETWEEN_MOVES = 4;
const MOVES = { warmUp: 3, timed: 8 };
const US_PER_TICK = 10_000;

interface Stat {
  pid: number;
  parent: number;
  cpuUs: number;
}

/** What each program of a cluster spends on a duel's start, its moves and its end. It reads Linux's `/proc`. */
export async function clusterSuite({ scale }: Options): Promise<Report> {
  const matches = scaled(MATCHES, scale);
  const perSecond = matches / SECONDS_BETWEEN_MOVES;
  const cluster = new Cluster();
  try {
    await cluster.start({ env: { LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN } });
    const programs = await programsOf(cluster);
    const table: Record<string, Record<string, number>> = {};
    const charge = async <T>(row: string, count: number, work: () => Promise<T>): Promise<T> => {
      showProgress(`cluster: ${row}…`);
      const before = readStats();
      const outcome = await work();
      const after = readStats();
      table[row] = {};
      for (const [name, pids] of Object.entries(programs))
        table[row][name] = rounded((cpuOf(pids, after) - cpuOf(pids, before)) / count);
      return outcome;
    };

    const duels = await charge('two new guests start a duel', matches, () => openDuels(cluster.url, matches));
    await playEvenly(duels, MOVES.warmUp, perSecond);
    const times = await charge('a move', matches * MOVES.timed, () =>
      playEvenly(duels, MOVES.timed, perSecond),
    );
    await charge('a result', matches, () => openMany(matches, (index) => duels[index].close()));
    const latency = latencies(times);
    return {
      title: `µs of CPU, for ${matches} duels with a move every ${SECONDS_BETWEEN_MOVES} s. Moves took ${JSON.stringify(latency)}`,
      table,
      results: { matches, cpuUs: table, ...latency },
    };
  } finally {
    await cluster.stop();
  }
}

async function programsOf(cluster: Cluster): Promise<Record<string, number[]>> {
  const [{ pid }] = await cluster.query('select pg_backend_pid() as pid');
  return {
    games: cluster.games.map(({ child }) => child!.pid!),
    PostgreSQL: [readStats().find((stat) => stat.pid === Number(pid))!.parent],
    Redis: [cluster.redis!.child.pid!],
    nginx: [cluster.nginx!.child.pid!],
  };
}

/** With their children, living or not. */
function cpuOf(pids: number[], stats: Stat[]): number {
  return stats
    .filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent))
    .reduce((sum, { cpuUs }) => sum + cpuUs, 0);
}

function readStats(): Stat[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
        const ticks = fields.slice(11, 15).reduce((sum, part) => sum + part);
        return { pid: Number(pid), parent: fields[1], cpuUs: ticks * US_PER_TICK };
      } catch {
        // It ended after the listing.
        return [];
      }
    });
}
