import { Kind } from '../../shared/match3/tiles.ts';
import { button, DESKTOP, inChromium, uncovered } from '../support/browser.ts';
import { stageDuel } from '../support/staged-duel.ts';

const FRAME_MS = 32;
/** The change in relative luminance that WCAG counts as half of a flash. */
const SWING = 0.1;

/** Runs in the page. The mean relative luminance of each quarter of the board. */
function luminances(canvas) {
  const pen = new OffscreenCanvas(64, 64).getContext('2d');
  pen.fillStyle = '#1d1f50';
  pen.fillRect(0, 0, 64, 64);
  pen.drawImage(canvas, 0, 0, 64, 64);
  return [0, 1, 2, 3].map((quarter) => {
    const { data } = pen.getImageData(32 * (quarter % 2), 32 * (quarter >> 1), 32, 32);
    const weights = [0.2126, 0.7152, 0.0722, 0];
    return data.reduce((sum, value, index) => sum + weights[index % 4] * (value / 255) ** 2.2, 0) / 32 ** 2;
  });
}

/** How many times the light turns and moves by `SWING` or more. */
function swingsIn(levels) {
  let [swings, way, low, high] = [0, 0, levels[0], levels[0]];
  for (const level of levels) {
    [low, high] = [Math.min(low, level), Math.max(high, level)];
    const next = way !== 1 && level - low >= SWING ? 1 : way !== -1 && high - level >= SWING ? -1 : 0;
    if (next !== 0) [swings, way, low, high] = [swings + 1, next, level, level];
  }
  return swings;
}

inChromium('motion', ({ open }) => {
  /** Stops the page's clock, and starts the move that swaps this pair. */
  async function begin(pair, device = DESKTOP) {
    const { replay, before } = stageDuel(pair);
    const page = await open(device, 'about:blank');
    await page.clock.install();
    await page.goto('/replay');
    const buffer = Buffer.from(JSON.stringify(replay));
    await page
      .getByLabel('Replay file')
      .setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });
    await button(page, 'Pause').click();
    await page.getByRole('slider').fill(`${before}`);
    await uncovered(page);
    await page.clock.pauseAt(await page.evaluate('Date.now() + 10_000'));
    await button(page, 'Step').dispatchEvent('click');
    return page;
  }

  test.each([
    ['Grand finale!', [Kind.rainbow, Kind.rainbow]],
    ['Whirlwind!', [Kind.rainbow, Kind.whirlH]],
    ['Sunburst!', [Kind.lantern, Kind.lantern]],
  ])('"%s" is called out, and neither glares nor flickers', async (words, pair) => {
    const page = await begin(pair);
    const frames = [];
    while (frames.length < 1000 / FRAME_MS) {
      frames.push(await page.locator('.board canvas').evaluate(luminances));
      await page.clock.runFor(FRAME_MS);
    }
    expect(await page.locator('.pop-ups span').first().getAttribute('data-words')).toBe(words);
    for (const quarter of [0, 1, 2, 3]) {
      const levels = frames.map((frame) => frame[quarter]);
      expect(Math.max(...levels) - levels[0]).toBeLessThan(2 * SWING);
      expect(swingsIn(levels)).toBeLessThanOrEqual(6);
    }
  });

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ])('with reduced motion set to %s, that a cascade moves is %s', async (reducedMotion, moving) => {
    const page = await begin([Kind.rainbow, Kind.rainbow], { ...DESKTOP, reducedMotion });
    const styled = await page
      .locator('.score')
      .first()
      .evaluate((score) => score.computedStyleMap().get('animation-name').value);
    // By then the swap is over and the blast has lit, so any new placing of a picture is a movement.
    await page.clock.runFor(600);
    const placings = await page.locator('.board canvas').evaluateHandle((canvas) => {
      const [pen, seen] = [canvas.getContext('2d'), new Set()];
      const { drawImage } = pen;
      pen.drawImage = (...picture) => {
        seen.add(pen.getTransform().toString());
        drawImage.apply(pen, picture);
      };
      return seen;
    });
    await page.clock.runFor(400);
    expect({
      canvas: (await placings.evaluate(({ size }) => size)) > 3 * 64,
      words: (await page.locator('.pop-ups span').first().getAttribute('style')).includes('transform'),
      page: styled !== 'none',
    }).toEqual({ canvas: moving, words: moving, page: moving });
  });
});
