import { chromium } from 'playwright-core';
import { isSwap } from '../../shared/match3/moves.ts';
import { useFolders } from './folders.ts';
import { Visitors } from './players.ts';
import { ServerProcess } from './process.ts';
import { findProgram } from './programs.ts';
import { requires } from './requires.ts';
import { until } from './until.ts';

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = {
  viewport: { width: 390, height: 750 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/**
 * A suite with a real server and a real Chromium. `define` gets `{ server, visitors, open, errors }`, where
 * `open(device, address)` gives a page in a browser profile of its own. Any script error left in `errors` fails its test.
 */
export function inChromium(title, define) {
  requires('chromium')(title, () => {
    const newFolder = useFolders();
    const server = new ServerProcess({ data: '' });
    const visitors = new Visitors(server);
    const errors = [];
    let browser;

    beforeAll(async () => {
      server.location.data = newFolder();
      [browser] = await Promise.all([
        chromium.launch({ executablePath: findProgram('chromium'), args: QUIET }),
        server.start(),
      ]);
    });
    afterEach(async () => {
      visitors.leave();
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(errors.splice(0)).toEqual([]);
    });
    afterAll(() => Promise.all([browser?.close(), server.kill()]));

    async function open(device, address = '/') {
      const context = await browser.newContext({ ...device, baseURL: server.url });
      context.setDefaultTimeout(20_000);
      context.on('weberror', (error) => errors.push(error.error().stack || error.error().message));
      context.on(
        'console',
        (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
      );
      const page = await context.newPage();
      await page.goto(address);
      return page;
    }
    define({ server, visitors, open, errors });
  });
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Waits until the sprites on the page's board are at rest and spell what `board()` returns. */
export async function draws(page, board) {
  await until(async () => (await page.locator('.board').getAttribute('data-drawn')) === board());
}

/** Waits until nothing covers the board. */
export async function uncovered(page) {
  await page.locator('.board[data-drawn]').waitFor();
  await page.locator('.stage > .cover').waitFor({ state: 'detached' });
}

/** The ways in which a person makes a match-3 move. */
export const HANDS = {
  async mouse(page, move) {
    const [from, to] = await endsOf(page, move);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  },

  async taps(page, move) {
    for (const { x, y } of await endsOf(page, move)) await page.touchscreen.tap(x, y);
  },

  async finger(page, move) {
    const [from, to] = await endsOf(page, move);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', from);
    await touch('touchMove', { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await touch('touchMove', to);
    await touch('touchEnd');
    await session.detach();
  },

  async keys(page, move) {
    const [[row, column], [toRow, toColumn]] = cellsOf(move);
    const press = async (key, times = 1) => {
      for (let count = 0; count < times; count++) await page.keyboard.press(key);
    };
    await page.locator('.board').focus();
    await press('ArrowUp', 9);
    await press('ArrowLeft', 9);
    await press('ArrowDown', row);
    await press('ArrowRight', column);
    await press('Space');
    await press('ArrowDown', toRow - row);
    await press('ArrowRight', toColumn - column);
    if (!isSwap(move)) await press('Space');
  },
};

function cellsOf(move) {
  if (isSwap(move)) return [move.from, move.to];
  return [0, move.offset].map((along) => (move.axis === 'row' ? [move.index, along] : [along, move.index]));
}

async function endsOf(page, move) {
  const board = page.locator('.board[data-drawn]');
  const rows = (await board.getAttribute('data-drawn')).split('/').length;
  const { x, y, height } = await board.boundingBox();
  const size = height / rows;
  return cellsOf(move).map(([row, column]) => ({ x: x + (column + 0.5) * size, y: y + (row + 0.5) * size }));
}

/** Joins the page's table as a spectator, so that a test can read the server's state. */
export async function observe(page, visitors) {
  await button(page, 'Room').click();
  const address = await page.getByLabel('Anyone with this link can watch').inputValue();
  await button(page, 'Room').click();
  return visitors.open(address.split('/').at(-1));
}
