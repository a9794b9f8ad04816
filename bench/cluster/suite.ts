import { openDuels, PERSON_PACE, playEvenly } from '../harness/duels.ts';
import { cpuOfPrograms } from '../harness/meter.ts';
import { openMany } from '../harness/players.ts';
import { programsOf, withCluster } from '../harness/servers.ts';
import {
  atMost,
  latencies,
  type Options,
  type Report,
  rounded,
  scaled,
  shortened,
  showProgress,
} from '../harness/suite.ts';

const MATCHES = 3000;
const MOVES = { warmUp: 3, timed: 8 };

/** Measures the CPU time that each program of a cluster spends on a duel's start, on a move and on a result. */
export function clusterSuite({ scale }: Options): Promise<Report> {
  const matches = scaled(MATCHES, scale);
  const moves = shortened(MOVES.timed, scale);
  const perSecond = matches / PERSON_PACE.secondsBetweenMoves;
  return withCluster(async (cluster) => {
    const programs = await programsOf(cluster);
    const figures: Report['figures'] = {};
    const measure = async <T>(row: string, count: number, work: () => Promise<T>): Promise<T> => {
      showProgress(`cluster: ${row}…`);
      const before = cpuOfPrograms(programs);
      const outcome = await work();
      const after = Object.entries(cpuOfPrograms(programs));
      figures[row] = Object.fromEntries(
        after.map(([name, us]) => [name, rounded((us - before[name]) / count)]),
      );
      return outcome;
    };

    const duels = await measure('two new guests start a duel', matches, () =>
      openDuels(cluster.url, matches),
    );
    await playEvenly(duels, shortened(MOVES.warmUp, scale), perSecond);
    const latency = latencies(
      await measure('a move', matches * moves, () => playEvenly(duels, moves, perSecond)),
    );
    await measure('a result', matches, () => openMany(matches, (index) => duels[index].close()));
    return {
      title: `µs of CPU, for ${matches} duels with a move every ${PERSON_PACE.secondsBetweenMoves} s`,
      figures,
      goals: [atMost('p99 of a move, in ms', latency.p99Ms, PERSON_PACE.goalP99Ms)],
      details: latency,
    };
  });
}
