import { createRequire } from 'node:module';
import { button, DESKTOP, draws, HANDS, inChromium, observe, uncovered } from '../support/browser.ts';
import { Random } from '../../shared/game/random.ts';
import { duel } from '../../shared/modes/duel.ts';
import { until } from '../support/until.ts';

const compatibility = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The paths of the built-ins that this version of a browser lacks, such as `['Array', 'toSorted']`. */
function missingFrom(browser, version) {
  const isMissing = ({ __compat }) =>
    ![__compat.support[browser] ?? []]
      .flat()
      .some(
        (note) =>
          parseFloat(`${note.version_added}`.replace('≤', '')) <= version &&
          !note.flags &&
          !note.prefix &&
          !note.alternative_name,
      );
  const { api, javascript } = compatibility;
  return Object.entries({ ...api, ...javascript.builtins }).flatMap(([name, feature]) =>
    isMissing(feature)
      ? [[name]]
      : Object.entries(feature)
          .filter(([, detail]) => detail.__compat && isMissing(detail))
          .map(([member]) => [name, member.replace(/_static$/, '')]),
  );
}

/** Runs in the page, before its own scripts. */
function remove(paths) {
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  const owners = {
    Iterator: { prototype: iterators },
    TypedArray: Object.getPrototypeOf(Uint8Array),
    Window: globalThis,
  };
  for (const [name, member] of paths) {
    const owner = owners[name] ?? globalThis[name];
    if (member) for (const holder of [owner, owner?.prototype]) delete holder?.[member];
    else delete globalThis[name];
  }
}

// Chromium simulates each browser by removing the built-ins that it lacks. The build transpiles syntax for both.
inChromium('with only the built-ins of', ({ visitors, open }) => {
  test.each([
    ['Safari 16', 'safari', 16],
    ['OBS 30', 'chrome', 103],
  ])(
    '%s, a duel, its overlay, its review and a brick game work',
    async (_, browser, version) => {
      async function openOld(address) {
        const page = await open(DESKTOP, 'about:blank');
        await page.addInitScript(remove, missingFrom(browser, version));
        await page.goto(address);
        return page;
      }
      const page = await openOld('/broadcast');
      expect(await page.evaluate('[typeof Object.groupBy, typeof [].keys().map, typeof [].at]')).toEqual([
        'undefined',
        'undefined',
        'function',
      ]);
      const overlay = await openOld(await page.getByLabel('Your overlay').inputValue());

      await page.goto('/');
      await button(page.getByRole('region', { name: 'Duel' }), 'Play a bot').click();
      const truth = await observe(page, visitors);
      await until(() => truth.playing && truth.state.view.turn === 0);
      const { view, settings } = truth.state;
      await uncovered(page);
      await draws(page, () => view.board);
      await HANDS.mouse(page, duel.bot.choose(view, 0, JSON.parse(settings), 'easy', new Random('', 'test')));
      await until(() => truth.state.view.n > view.n);
      await draws(overlay, () => truth.state.view.board);
      await overlay.close();

      await button(page, 'Resign').click();
      await button(page, 'Give up this game').click();
      await page.getByText('✓ Verified.').waitFor();
      await page.getByRole('link', { name: /replay/i }).click();
      await page.locator('.reviewed').waitFor();

      await page.goto('/bricks');
      await page.getByRole('button', { name: /^Play/ }).click();
      const field = await observe(page, visitors);
      await until(() => field.state.view?.seats[0].tick > 120);
    },
    120_000,
  );
});
