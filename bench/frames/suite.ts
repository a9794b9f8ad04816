import { chromium } from 'playwright-core';
import { Kind } from '../../shared/match3/tiles.ts';
import { findProgram } from '../../tests/support/programs.ts';
import { stageDuel } from '../../tests/support/staged-duel.ts';
import { withLanternfall } from '../harness/servers.ts';
import { atMost, latencies, type Report, showProgress } from '../harness/suite.ts';
import { type FrameCost, traceMove } from './trace.ts';

const RUNS = 5;
const GOAL_SCRIPT_MS = 8;
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** Traces the animation of the largest move, a swap of two rainbows, in Chromium at the size of a phone. */
export function framesSuite(): Promise<Report> {
  return withLanternfall(async (server) => {
    const staged = stageDuel([Kind.rainbow, Kind.rainbow]);
    const frames: FrameCost[] = [];
    for (let run = 1; run <= RUNS; run++) {
      showProgress(`frames: run ${run} of ${RUNS}…`);
      const browser = await chromium.launch({
        executablePath: findProgram('chromium'),
        args: ['--disable-quic'],
      });
      try {
        frames.push(...(await traceMove(await browser.newPage({ ...PHONE, baseURL: server.url }), staged)));
      } finally {
        await browser.close();
      }
    }
    const script = latencies(frames.map(({ scriptMs }) => scriptMs));
    const mainThread = latencies(frames.map(({ mainThreadMs }) => mainThreadMs));
    return {
      title: `CPU time in each of ${frames.length} frames of a swap of two rainbows`,
      figures: { script, 'whole main thread': mainThread },
      goals: [atMost('script in the worst frame, ms', script.worstMs, GOAL_SCRIPT_MS)],
    };
  });
}
