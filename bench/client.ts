/**
 * The built client in headless Chromium, as a 390 × 844 phone at three times density, with sound on.
 *
 * Frames: a seeded search finds a true duel with a rainbow + rainbow. Each run opens that replay in a new browser
 * profile, seeks to the move, lets the page go idle, and traces a click on Step until the board rests. A frame runs
 * from one animation frame's start to the next. Its script time is the main thread's CPU time in callbacks, events
 * and microtasks, with any garbage collection and layout that they cause. The frames of all runs are pooled.
 * On a busy machine there are fewer frames, and each has more to do.
 *
 * Memory: one page plays a game and then 50 rematches against a real server. In a duel, each side makes a move or
 * two. In bricks, the rival resigns at the first broken brick. At every tenth result screen, garbage is collected,
 * and the heap, DOM nodes and event listeners are counted. The heap includes code, which grows as V8 optimises it,
 * so `dataKb` gives the script's own objects and strings, from a heap snapshot.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Kind } from '../shared/match3/tiles.ts';
import { ServerProcess } from '../tests/support/process.ts';
import { type FrameCost, traceMove } from './client-frames.ts';
import { type Footprint, REMATCHES, weighRematches } from './client-memory.ts';
import { onPhone } from './phone.ts';
import { stageDuel } from './staged-duel.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const RUNS = 5;

export async function clientSuite(): Promise<Report> {
  const data = mkdtempSync(join(tmpdir(), 'lanternfall-bench-'));
  const server = new ServerProcess({ data });
  try {
    await server.start();
    const base = new URL(server.url);
    const staged = stageDuel([Kind.rainbow, Kind.rainbow]);
    const frames: FrameCost[] = [];
    for (let run = 1; run <= RUNS; run++) {
      showProgress(`client: rainbow + rainbow, run ${run} of ${RUNS}…`);
      frames.push(...(await onPhone(base, (page) => traceMove(page, staged))));
    }
    showProgress(`client: ${REMATCHES} rematches of each game, which take five minutes…`);
    const [duel, bricks] = await Promise.all(
      (['duel', 'bricks-versus'] as const).map((mode) =>
        onPhone(base, (page) => weighRematches(page, base, mode)),
      ),
    );
    return report(frames, { duel, bricks });
  } finally {
    await server.kill();
    rmSync(data, { recursive: true });
  }
}

function report(frames: FrameCost[], memory: Record<string, Footprint[]>): Report {
  const script = spread(frames.map(({ scriptMs }) => scriptMs));
  const mainThread = spread(frames.map(({ mainThreadMs }) => mainThreadMs));
  const footprints = Object.entries(memory).flatMap(([mode, samples]) =>
    samples.map(({ rematches, ...sizes }): [string, object] => [`${mode}, ${rematches} rematches`, sizes]),
  );
  return {
    title: `CPU time in ${frames.length} frames of a rainbow + rainbow, and memory over ${REMATCHES} rematches`,
    table: { script, 'all of the main thread': mainThread, ...Object.fromEntries(footprints) },
    results: { frames: frames.length, script, mainThread, memory },
  };
}

function spread(times: number[]): object {
  const sorted = times.toSorted((a, b) => a - b);
  return {
    medianMs: rounded(median(sorted)),
    p95Ms: rounded(sorted[Math.ceil(0.95 * sorted.length) - 1]),
    worstMs: rounded(sorted.at(-1)!),
  };
}
