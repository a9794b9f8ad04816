import { equal } from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { orThrow } from '../server/cli/game-flags.ts';
import { newSecret } from '../server/platform/ids.ts';
import { emptyTable, modeOf } from '../server/tables/table.ts';
import { selfplay } from '../shared/bots/selfplay.ts';
import { Random } from '../shared/game/random.ts';
import { lineupSchema } from '../shared/protocol/hosting.ts';
import type { Replay } from '../shared/replay/format.ts';
import { LONGEST } from './longest-games.ts';
import { onPhone, openReplay } from './phone.ts';
import { withLanternfall } from './servers.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const SEEKS = 30;

/** Moves the replay viewer's slider in Chromium: first to the end, then to random places. Painting is not timed. */
export function seekingSuite(): Promise<Report> {
  return withLanternfall(async ({ url }) => {
    const table: Report['table'] = {};
    for (const { mode, options, skills } of LONGEST) {
      const games = options
        ? { usual: { seats: 2 }, longest: { options, seats: skills.length } }
        : { usual: {} };
      for (const [size, lineup] of Object.entries(games)) {
        showProgress(`seeking: ${mode}, ${size}…`);
        const game = orThrow(emptyTable(lineupSchema.parse({ mode, ...lineup })));
        const replay = selfplay(modeOf(game), game.settings, skills.slice(0, game.seats.length), newSecret());
        table[`${mode}, ${size}`] = await onPhone(new URL(url), (page) => timeSeeks(page, replay));
      }
    }
    return { title: 'ms from moving the slider until the page is updated', table, results: table };
  });
}

async function timeSeeks(page: Page, replay: Replay): Promise<object> {
  const entries = replay.inputs.length;
  const random = new Random(newSecret(), 'seeks');
  await openReplay(page, replay);
  const toEndMs = rounded(await timeSeek(page, entries));
  const later: number[] = [];
  while (later.length < SEEKS) later.push(await timeSeek(page, random.below(entries)));
  return { entries, toEndMs, medianMs: rounded(median(later)), worstMs: rounded(Math.max(...later)) };
}

async function timeSeek(page: Page, position: number): Promise<number> {
  const control = page.getByRole('slider');
  const { ms, shown } = await control.evaluate(async (slider: HTMLInputElement, to) => {
    const began = performance.now();
    slider.valueAsNumber = to;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    // The page renders in a microtask that is now queued ahead of this one.
    await Promise.resolve();
    return { ms: performance.now() - began, shown: slider.ariaValueText };
  }, position);
  equal(await control.getAttribute('aria-valuetext'), shown, 'The page was updated after the timing ended.');
  return ms;
}
