import { disconnect, type Duel, openDuels, PERSON_PACE, playEvenly, playFlatOut } from '../harness/duels.ts';
import type { Meter } from '../harness/meter.ts';
import { profiled } from '../harness/profile.ts';
import { withLanternfall } from '../harness/servers.ts';
import {
  atMost,
  latencies,
  type Options,
  type Report,
  rounded,
  scaled,
  shortened,
  showProgress,
  singleColumn,
} from '../harness/suite.ts';

const MATCHES = 5000;
const MOVES = { warmUp: 2, timed: 8, further: 85 };
/** The share of the matches that play the further moves. */
const LONG_SHARE = 0.1;
const GOAL_KB_PER_MATCH = 200;

/** Plays many duels at a person's pace on one server, and measures their latency and memory. */
export function duelsSuite({ scale, profile }: Options): Promise<Report> {
  return withLanternfall(async ({ url, meter }) => {
    const matches = scaled(MATCHES, scale);
    const perSecond = matches / PERSON_PACE.secondsBetweenMoves;
    const idle = await meter.ask('memory');
    showProgress(`duels: starting ${matches}…`);
    const duels = await openDuels(url, matches);
    showProgress('duels: playing…');
    await playEvenly(duels, shortened(MOVES.warmUp, scale), perSecond);
    const cost = await profiled(meter, profile, () =>
      meter.cost(() => playEvenly(duels, shortened(MOVES.timed, scale), perSecond)),
    );
    const loaded = await meter.ask('memory');
    const kbPerMatch = (kind: keyof NodeJS.MemoryUsage): number =>
      rounded((loaded[kind] - idle[kind]) / 1000 / matches);

    const figures = {
      ...latencies(cost.outcome),
      movesPerSecond: rounded(cost.outcome.length / cost.seconds),
      serverLoad: rounded(cost.serverLoad),
      generatorLoad: rounded(cost.generatorLoad),
      rssKbPerMatch: kbPerMatch('rss'),
      heapKbPerMatch: kbPerMatch('heapUsed'),
      buffersKbPerMatch: kbPerMatch('external'),
      growthBytesPerMove: await growthPerMove(meter, duels.slice(0, scaled(matches, LONG_SHARE))),
    };
    disconnect(duels);
    return {
      title: `${matches} duels with a move every ${PERSON_PACE.secondsBetweenMoves} s, timed until both players have the patch`,
      figures: singleColumn(figures),
      goals: [
        atMost('p99 of a move, in ms', figures.p99Ms, PERSON_PACE.goalP99Ms),
        atMost('kB of memory a match', figures.rssKbPerMatch, GOAL_KB_PER_MATCH),
      ],
    };
  });
}

/** The bytes that each further move leaves in the heap and its buffers. The first few moves are a warm-up. */
async function growthPerMove(meter: Meter, duels: Duel[]): Promise<number> {
  const bytesAfter = async (moves: number): Promise<number> => {
    await playFlatOut(duels, moves);
    const { heapUsed, external } = await meter.ask('memory');
    return heapUsed + external;
  };
  const [early, late] = [await bytesAfter(MOVES.warmUp), await bytesAfter(MOVES.further)];
  return rounded((late - early) / duels.length / MOVES.further);
}
