import { button, DESKTOP, inChromium, PHONE, uncovered } from '../support/browser.ts';
import { until } from '../support/until.ts';

const SCREENS = [
  { width: 360, height: 640 },
  { width: 844, height: 390 },
];
const OVERFLOW = `[
  document.documentElement.scrollWidth - innerWidth,
  document.documentElement.scrollHeight - innerHeight,
]`;

inChromium('pages', ({ visitors, open }) => {
  test.each([
    ['duel', 2, {}],
    ['clash', 2, {}],
    ['race', 8, { seconds: 10 }],
    ['bricks-versus', 8, { seconds: 10 }],
  ])(
    '%s for %i, with the widest names, fits a small phone in portrait and landscape',
    async (mode, seats, options) => {
      const platform = await visitors.guest('W'.repeat(24));
      const { seatLink } = await platform.api.createTable({
        mode,
        seats,
        options,
        bots: Array(seats - 2).fill('easy'),
      });
      const rival = await visitors.open(seatLink, platform);
      const page = await open(PHONE, `/play/${seatLink}`);
      const expectToFit = async () => {
        for (const screen of SCREENS) {
          await page.setViewportSize(screen);
          await until(async () => (await page.evaluate(OVERFLOW)).every((pixels) => pixels <= 0));
        }
      };
      await uncovered(page);
      await expectToFit();
      await rival.resign();
      await page.getByText('✓ Verified.').waitFor();
      await expectToFit();
    },
  );

  test('a newcomer takes a seat without a refused request', async () => {
    const { seatLink } = await visitors.host();
    const page = await open(DESKTOP);
    const refused = [];
    page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    await page.goto(`/play/${seatLink}`);
    await button(page, 'Resign').waitFor();
    expect(refused).toEqual([]);
  });
});
