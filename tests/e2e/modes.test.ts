import { Random } from '../../shared/game/random.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { button, DESKTOP, HANDS, inChromium, observe, PHONE, uncovered } from '../support/browser.ts';
import { until } from '../support/until.ts';

const WAYS = [
  ['touch', PHONE, HANDS.finger],
  ['keyboard', DESKTOP, HANDS.keys],
];

inChromium('match-3 modes', ({ visitors, open }) => {
  /** Plays the seat through the page until the match ends. Each move must be accepted, unless the match ends first. */
  async function playOut(page, seat, hand, truth) {
    const mode = findMode(truth.state.mode);
    const mine = () => truth.state.view.seats[seat];
    await uncovered(page);
    while (!truth.result) {
      const { view, settings, seq } = truth.state;
      const { n, board } = mine();
      await until(
        async () => truth.result || (await page.locator('.board').getAttribute('data-drawn')) === board,
      );
      if (truth.result) break;
      await hand(
        page,
        mode.bot.choose(view, seat, JSON.parse(settings), 'hard', new Random(`${seq}`, 'test')),
      );
      await until(() => truth.result || mine().n > n);
    }
    await page.getByText('✓ Verified.').waitFor();
  }

  /** Opens a page in the second seat, against a rival who makes no moves. */
  async function join(device, request) {
    const { host, seatLink } = await visitors.host(request);
    const page = await open(device, `/play/${seatLink}`);
    await until(() => host.playing);
    return { host, page };
  }

  test.each(WAYS)('a race is played to its end by %s', async (_, device, hand) => {
    const { host, page } = await join(device, {
      mode: 'race',
      options: { seconds: 10 },
      seats: 3,
      bots: ['easy'],
    });
    await playOut(page, 1, hand, host);
    expect(host.result.reason).toBe('time');
    expect(host.result.scores[1]).toBeGreaterThan(0);
    expect(await page.locator('.rival .thumbnail').count()).toBe(2);
  });

  test("seven rivals' names can be read on a small phone", async () => {
    const small = { ...PHONE, viewport: { width: 360, height: 640 } };
    const { page } = await join(small, { mode: 'race', seats: 8, bots: Array(6).fill('medium') });
    await uncovered(page);
    const clipped = await page
      .locator('.rival bdi')
      .evaluateAll((names) => names.map((name) => name.scrollWidth > name.clientWidth));
    expect(clipped).toEqual(Array(7).fill(false));
  });

  test('in a race, a swap made while the board is still moving is queued, and not lost', async () => {
    const { host, page } = await join(DESKTOP, { mode: 'race', options: { level: 1 } });
    const choose = () =>
      findMode('race').bot.choose(
        host.state.view,
        1,
        JSON.parse(host.state.settings),
        'easy',
        new Random('', ''),
      );
    await uncovered(page);
    const { x, y, width } = await page.locator('.board').boundingBox();
    for (let n = 1; n <= 4; n++) {
      const { from, to } = choose();
      for (const [row, column] of [from, to])
        await page.mouse.click(x + ((column + 0.5) * width) / 8, y + ((row + 0.5) * width) / 8);
      await until(() => host.state.view.seats[1].n === n);
    }
    expect(host.state.seq).toBe(4);
  });

  test.each(WAYS)(
    'a clash is played to a knockout by %s',
    async (_, device, hand) => {
      const { host, page } = await join(device, { mode: 'clash' });
      await playOut(page, 1, hand, host);
      expect(host.result).toMatchObject({ reason: 'knockout', winner: 1 });
    },
    200_000,
  );

  test.each(WAYS)(
    'a campaign level is won by %s, which unlocks the next on the map',
    async (_, device, hand) => {
      const page = await open(device);
      await page.getByRole('link', { name: 'Open the map' }).click();
      expect(await button(page, 'Level 2, locked').isDisabled()).toBe(true);
      await button(page, 'Level 1').click();
      const truth = await observe(page, visitors);
      await playOut(page, 0, hand, truth);
      // Even the best play loses this level now and then.
      for (let game = 2; !truth.result.stars; game++) {
        await button(page, 'Play again').click();
        await until(() => truth.state.game === game);
        await playOut(page, 0, hand, truth);
      }

      await button(page, 'Next level').click();
      await page.getByText('Level 2', { exact: true }).waitFor();
      await page.goto('/campaign');
      expect(await button(page, 'Level 2').isEnabled()).toBe(true);
      expect(await page.locator('.map .stars').getAttribute('aria-label')).toBe(
        `${truth.result.stars} of 3 stars`,
      );
    },
    120_000,
  );
});
