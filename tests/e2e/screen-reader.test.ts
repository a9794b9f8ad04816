import { readFileSync } from 'node:fs';
import { button, DESKTOP, inChromium } from '../support/browser.ts';
import { until } from '../support/until.ts';

const WAYS = { ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowUp: [-1, 0] };
const CELL = /gridcell "(.+), row (\d+), column (\d+)"/g;

/** A user who has only roles, accessible names and the keyboard. */
function listenerAt(page) {
  const lines = page.getByRole('region', { name: 'Announcements' }).getByRole('paragraph');
  const heard = () => lines.allTextContents();
  const hears = (pattern) => until(async () => (await heard()).findLast((line) => pattern.test(line)));
  const cellsIn = async (locator) =>
    [...(await locator.ariaSnapshot()).matchAll(CELL)].map(([, name, row, column]) => ({
      name,
      row: Number(row),
      column: Number(column),
    }));
  const cells = () => cellsIn(page.getByRole('grid', { name: 'Board' }));
  const focused = async () => (await cellsIn(page.getByRole('gridcell').and(page.locator(':focus'))))[0];

  async function goTo({ row, column }) {
    const start = await focused();
    for (const [apart, back, on] of [
      [row - start.row, 'ArrowUp', 'ArrowDown'],
      [column - start.column, 'ArrowLeft', 'ArrowRight'],
    ])
      for (let step = 0; step < Math.abs(apart); step++) await page.keyboard.press(apart < 0 ? back : on);
    expect(await focused()).toMatchObject({ row, column });
  }

  /** Makes the first swap that lines up three, or the first that does not, judging by the cells' accessible names. */
  async function swap(matching = true) {
    const { cell, key } = swapsOf(await cells()).find(({ matches }) => matches === matching);
    await goTo(cell);
    await page.keyboard.press('Space');
    await page.getByRole('gridcell', { selected: true, name: cell.name }).waitFor();
    await page.keyboard.press(key);
    return `${cell.name} at row ${cell.row}, column ${cell.column} ${key.slice('Arrow'.length).toLowerCase()}`;
  }
  return { heard, hears, cells, focused, goTo, swap };
}

function swapsOf(cells) {
  const at = (row, column) => cells.find((cell) => cell.row === row && cell.column === column);
  const colourOf = (cell) => cell?.name.match(/red|green|blue|yellow|purple|orange/)?.[0];
  const movable = (cell) => cell && !cell.name.startsWith('frozen') && colourOf(cell);
  const linesUp = (moved, target) =>
    [WAYS.ArrowRight, WAYS.ArrowDown].some(([down, across]) =>
      [-2, -1, 0].some((first) =>
        [first, first + 1, first + 2].every((step) => {
          const cell = at(target.row + step * down, target.column + step * across);
          return cell === target || (cell !== moved && colourOf(cell) === colourOf(moved));
        }),
      ),
    );
  return cells.filter(movable).flatMap((cell) =>
    Object.entries(WAYS).flatMap(([key, [down, across]]) => {
      const other = at(cell.row + down, cell.column + across);
      return movable(other) ? [{ cell, key, matches: linesUp(cell, other) || linesUp(other, cell) }] : [];
    }),
  );
}

async function seriousFaults(page) {
  await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
  const { violations } = await page.evaluate('axe.run(".game")');
  return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
}

inChromium('a screen reader', ({ visitors, open }) => {
  test("plays a duel to its end, hears both players' moves, and accepts the rematch", async () => {
    const { host, seatLink } = await visitors.host({ options: { turns: 2, turnSeconds: 120, level: 1 } });
    const page = await open(DESKTOP, `/play/${seatLink}`);
    const { heard, hears, cells, focused, swap } = listenerAt(page);
    await hears(/^Go!/);
    await until(async () => (await cells()).length === 64);
    expect(await seriousFaults(page)).toEqual([]);

    for (let asked = false; !host.result;) {
      const { n } = host.state.view;
      if (host.hasTurn) {
        await until(async () => !(await page.title()).startsWith('Your turn'));
        await host.input(host.legalMove());
        await hears(/^Host moved .* Cleared \d+ tiles.*, for [\d,]+ points\./);
      } else {
        await until(async () => (await page.title()).startsWith('Your turn') && (await focused()));
        await until(async () => /^(Your turn|Extra move|Go!)/.test((await heard()).at(-1)));
        if (!asked) {
          await page.keyboard.press('s');
          await hears(/^You: 0 points, 2 turns left\. Host: .* You to move, with \d+ seconds left\./);
          await swap(false);
          await hears(/^That makes no match\./);
          asked = true;
        }
        await hears(new RegExp(`^You moved ${await swap()}\\. .*Cleared`));
      }
      await until(() => host.state.view.n > n);
      if (!host.result && host.hasTurn) await hears(/^Host (to move|moves again)\./);
    }
    const [theirs, mine] = host.result.scores.map((score) => score.toLocaleString('en'));
    const result = await hears(/^(You win!|Host wins\.|A draw\.) All turns are played\./);
    expect(result).toContain(`You: ${mine}.`);
    expect(result).toContain(`Host: ${theirs}.`);

    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await host.ready();
    await until(() => host.state.game === 2);
  }, 90_000);

  test('plays a campaign level from the accessible names and a hint, and hears its goals', async () => {
    const page = await open(DESKTOP, '/campaign');
    await button(page, 'Level 1').press('Enter');
    const { hears, cells, focused, goTo, swap } = listenerAt(page);
    await until(focused);

    await page.keyboard.press('s');
    const [, moves] = (await hears(/^0 points\. Still to collect: \d+ red drum\./)).match(/(\d+) moves left/);
    await page.keyboard.press('r');
    const names = (await cells()).filter(({ row }) => row === 1).map(({ name }) => name);
    expect(await hears(/^row 1: /)).toBe(`row 1: ${names.join('; ')}.`);
    await page.keyboard.press('End');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Shift+Tab');
    expect(await focused()).toMatchObject({ row: 1, column: names.length });

    const first = await hears(new RegExp(`^You moved ${await swap()}\\..* ${moves - 1} moves left\\.`));
    // A lucky cascade can win the level at once.
    if (first.includes('collect: nothing')) return void (await hears(/^Level complete!/));
    await page.keyboard.press('h');
    const [, hinted, row, column, way] = (await hears(/^Hint/)).match(
      /move (.* row (\d+), column (\d+) (\w+))\./,
    );
    await goTo({ row: Number(row), column: Number(column) });
    await page.keyboard.press('Enter');
    await page.keyboard.press(way === 'right' ? 'ArrowRight' : 'ArrowDown');
    await hears(new RegExp(`^You moved ${hinted}\\..* ${moves - 2} moves left\\.`));
  });

  test('swaps by activating two cells, which sends only click events', async () => {
    const page = await open(DESKTOP, '/campaign');
    await button(page, 'Level 1').press('Enter');
    const { hears, cells, focused } = listenerAt(page);
    await until(focused);
    const { cell, key } = swapsOf(await cells()).find(({ matches }) => matches);
    for (const [down, across] of [[0, 0], WAYS[key]]) {
      const name = `row ${cell.row + down}, column ${cell.column + across}`;
      await page.getByRole('gridcell', { name }).dispatchEvent('click');
    }
    expect(await hears(/^You moved/)).toContain(`${cell.name} at row ${cell.row}, column ${cell.column}`);
  });
});
