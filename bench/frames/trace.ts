import { ok } from 'node:assert';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { StagedDuel } from '../../tests/support/staged-duel.ts';

export interface FrameCost {
  scriptMs: number;
  /** This also counts style, layout and painting. */
  mainThreadMs: number;
}

/** Times are in microseconds. `tdur` is the thread's CPU time. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'];
/** Less script time than this in half a second is only the clock's ticking. */
const IDLE_SECONDS = 0.004;
const SCRIPT = ['FireAnimationFrame', 'TimerFire', 'EventDispatch', 'FunctionCall', 'RunMicrotasks'];

/** What each frame costs while the replay viewer shows the staged move. */
export async function traceMove(page: Page, { replay, before }: StagedDuel): Promise<FrameCost[]> {
  await page.goto('replay');
  const buffer = Buffer.from(JSON.stringify(replay));
  await page
    .getByLabel('Replay file')
    .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await page.getByRole('slider').fill(`${before}`);
  await page.locator('.board[data-drawn]').waitFor();
  const step = page.getByRole('button', { name: 'Step', exact: true });
  await step.click({ trial: true });
  const { x, y, width, height } = (await step.boundingBox())!;

  await untilIdle(page);

  // This uses an observer, because polling the page would add to its script time.
  const watch = await page.locator('.board').evaluateHandle((board) => ({
    rested: new Promise<void>((resolve) =>
      new MutationObserver(() => board.dataset.drawn && resolve()).observe(board, { attributes: true }),
    ),
  }));
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: CATEGORIES });
  await Promise.all([
    watch.evaluate(({ rested }) => rested),
    page.mouse.click(x + width / 2, y + height / 2),
  ]);
  const trace = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  return costsOf(trace.traceEvents);
}

/** A real player looks at a new board before moving, which gives the page time to draw its textures. */
async function untilIdle(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const scriptTime = async (): Promise<number> =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')!
      .value;
  for (let last = -Infinity, now; (now = await scriptTime()) - last > IDLE_SECONDS; last = now)
    await delay(500);
  await session.detach();
}

function costsOf(trace: TraceEvent[]): FrameCost[] {
  const drawn = trace.find(({ name }) => name === 'FireAnimationFrame');
  ok(drawn?.tdur, 'The trace has no animation frame with a CPU time.');
  const events = trace
    .filter(({ pid, tid, dur }) => pid === drawn.pid && tid === drawn.tid && dur)
    .sort((a, b) => a.ts - b.ts || b.dur! - a.dur!);
  const named = (...names: string[]): TraceEvent[] => events.filter(({ name }) => names.includes(name));
  const [tasks, scripts] = [outermost(named('RunTask')), outermost(named(...SCRIPT))];
  const starts = tasks
    .filter((task) => named('FireAnimationFrame').some(({ ts }) => ts >= task.ts && ts < task.ts + task.dur!))
    .map(({ ts }) => ts);
  // The first frame is charged for the click as well.
  return starts.map((start, frame) => {
    const cpuMs = (some: TraceEvent[]): number =>
      some
        .filter(({ ts }) => (frame === 0 || ts >= start) && ts < (starts[frame + 1] ?? Infinity))
        .reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0);
    return { scriptMs: cpuMs(scripts), mainThreadMs: cpuMs(tasks) };
  });
}

/** Leaves out each event that lies inside another. */
function outermost(events: TraceEvent[]): TraceEvent[] {
  let end = 0;
  return events.filter(({ ts, dur }) => ts >= end && (end = ts + dur!));
}
