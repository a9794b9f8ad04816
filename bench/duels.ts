import { type Duel, openDuels, playEvenly, playFlatOut } from './duel-load.ts';
import type { Meter } from './meter.ts';
import { profiled } from './profile.ts';
import { withLanternfall } from './servers.ts';
import { latencies, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const MATCHES = 5000;
const SECONDS_BETWEEN_MOVES = 4;
const MOVES = { warmUp: 2, timed: 8, further: 85 };
/** The share of the matches that play the further moves. */
const LONG_SHARE = 0.1;
const TARGET = { p99Ms: 50, kbPerMatch: 200 };

/** Holds many duels at a person's pace in one server, and weighs them. */
export function duelsSuite({ scale, profile }: Options): Promise<Report> {
  return withLanternfall(async ({ url, meter }) => {
    const matches = scaled(MATCHES, scale);
    const perSecond = matches / SECONDS_BETWEEN_MOVES;
    const idle = await meter.ask('memory');
    showProgress(`duels: starting ${matches}…`);
    const duels = await openDuels(url, matches);
    showProgress('duels: playing…');
    await playEvenly(duels, MOVES.warmUp, perSecond);
    const cost = await profiled(meter, profile, () =>
      meter.cost(() => playEvenly(duels, MOVES.timed, perSecond)),
    );
    const held = await meter.ask('memory');
    const kbPerMatch = (kind: keyof NodeJS.MemoryUsage): number =>
      rounded((held[kind] - idle[kind]) / 1000 / matches);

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
    for (const { players } of duels) for (const player of players) player.close();
    return {
      title: `${matches} duels with a move every ${SECONDS_BETWEEN_MOVES} s, timed until both players have the patch (targets: p99 under ${TARGET.p99Ms} ms, ${TARGET.kbPerMatch} kB a match, no growth)`,
      table: Object.fromEntries(Object.entries(figures).map(([name, measured]) => [name, { measured }])),
      results: { matches, secondsBetweenMoves: SECONDS_BETWEEN_MOVES, ...figures, target: TARGET },
    };
  });
}

/** What stays in the heap and its buffers for each further move. The first few compile what a burst needs. */
async function growthPerMove(meter: Meter, duels: Duel[]): Promise<number> {
  const weighAfter = async (moves: number): Promise<number> => {
    await playFlatOut(duels, moves);
    const { heapUsed, external } = await meter.ask('memory');
    return heapUsed + external;
  };
  const [early, late] = [await weighAfter(MOVES.warmUp), await weighAfter(MOVES.further)];
  return rounded((late - early) / duels.length / MOVES.further);
}
