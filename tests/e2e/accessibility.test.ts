import axe from 'axe-core';
import { PAGE_ROUTES } from '../../server/app/pages.ts';
import { PASSWORD } from '../support/accounts.ts';
import { button, DESKTOP, inChromium, PHONE } from '../support/browser.ts';
import { playMove } from '../support/players.ts';
import { hostTournament } from '../support/tournaments.ts';

/** Animations are turned off so that no text is audited while it fades in. */
const STILL = { reducedMotion: 'reduce' };

inChromium('accessibility', ({ visitors, open }) => {
  const audited = [];
  let faults = [];
  beforeEach(() => void (faults = []));
  afterEach(() => expect(faults).toEqual([]));

  /** Waits for `sign`, a locator or a text, and then records the page's accessibility faults. */
  async function audit(page, sign) {
    await (typeof sign === 'string' ? page.getByText(sign) : sign).first().waitFor();
    const { pathname } = new URL(page.url());
    if (!(await page.evaluate('!!window.axe'))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
    for (const { id, impact, nodes } of violations)
      if (['serious', 'critical'].includes(impact))
        faults.push(`${pathname} at ${sign}: ${id} in ${nodes.map(({ html }) => html.slice(0, 120))}`);
    if (pathname !== '/' && (await page.title()) === 'Lanternfall') faults.push(`${pathname} has no title`);
    audited.push(pathname);
  }
  const visit = (page, address, sign) => page.goto(address).then(() => audit(page, sign));
  const board = (page) => page.locator('.stage canvas');

  test('the pages that need no game', async () => {
    const page = await open({ ...PHONE, ...STILL });
    await page.getByText('Options').first().click();
    await page.getByText('How to play').first().click();
    await audit(page, 'No public room is open.');
    await button(page, 'Choose a name').click();
    await audit(page, page.getByRole('dialog'));
    await visit(page, '/guide', 'Two rainbows');
    await visit(page, '/guide/clash', 'Slide a row');
    await visit(page, '/guide/bricks', 'Powered up');
    await visit(page, '/campaign', 'of 150 stars');
    await visit(page, '/bricks', 'Nobody has scored yet');
    await visit(page, '/leaderboard/race', 'Nobody is listed yet');
    await visit(page, '/tv', 'No public game');
    await visit(page, '/replay', page.locator('input[type=file]'));
    await visit(page, '/room', 'No such room');
    await visit(page, '/nowhere', 'No such page');
    await visit(page, '/account', 'New account');
    await page.getByLabel('New password').fill(PASSWORD);
    await button(page, 'Create account').click();
    await page.getByText('Deletion').click();
    await audit(page, 'This cannot be undone');
  });

  test('a hosted room, its duel, its overlay, its result and its replay', async () => {
    const page = await open({ ...DESKTOP, ...STILL }, '/broadcast');
    await audit(page, page.getByLabel('Your overlay'));
    const overlayLink = await page.getByLabel('Your overlay').inputValue();
    await page.goto('/');
    await button(page, 'Host a room').click();
    const seatLink = (await page.getByLabel('Send this link to play').inputValue()).split('/').at(-1);
    const watchLink = await page.getByLabel('Anyone with this link can watch').inputValue();
    const friend = await visitors.open(seatLink, await visitors.guest('Friend'));
    await friend.say('Good luck');
    await friend.ready();
    await audit(page, 'Good luck');

    await button(page, 'Start').click();
    await page.locator('.board[data-drawn]').waitFor();
    for (const drawer of ['Help', 'Chat', 'Resign', 'Room']) {
      await button(page, drawer).click();
      await audit(page, page.getByRole('group', { name: drawer, exact: true }));
    }
    await button(page, 'Pause the game').click();
    await audit(page, button(page, 'Resume'));
    const onlooker = await open({ ...PHONE, ...STILL }, 'about:blank');
    await visit(onlooker, watchLink, board(onlooker));
    await visit(onlooker, overlayLink, board(onlooker));
    await button(page, 'Resume').click();
    await friend.resign();
    await audit(page, '✓ Verified.');
    await page.getByRole('link', { name: 'Your profile' }).click();
    await audit(page, page.getByRole('link', { name: 'Replay' }));
  });

  test('the replay of a duel', async () => {
    const { host, players } = await visitors.match();
    for (let moves = 0; moves < 3; moves++) await playMove(players);
    await host.resign();
    const page = await open({ ...DESKTOP, ...STILL }, `/replay/${host.state.matchId}`);
    await audit(page, board(page));
  });

  test('the other modes in play', async () => {
    const page = await open({ ...PHONE, ...STILL }, 'about:blank');
    for (const mode of ['race', 'clash', 'bricks-versus']) {
      const { host, seatLink } = await visitors.host({ mode });
      await visit(page, `/play/${seatLink}`, board(page));
      await host.resign();
    }
    for (const [address, start] of [
      ['/campaign', 'Level 1'],
      ['/bricks', 'Play'],
    ]) {
      await page.goto(address);
      await button(page, start).click();
      await audit(page, board(page));
    }
  });

  test('the queue, and a rival found', async () => {
    const pages = [await open({ ...PHONE, ...STILL }, '/leaderboard'), await open(DESKTOP, '/leaderboard')];
    await button(pages[0], 'Quick play, rated').click();
    await audit(pages[0], 'Nobody else is waiting yet.');
    await button(pages[1], 'Quick play, rated').click();
    await audit(pages[0], button(pages[0], 'Ready'));
  });

  test('tournaments, for an organiser, an entrant and a broadcast', async () => {
    const page = await open({ ...DESKTOP, ...STILL }, '/tournament');
    await page.getByLabel('Tournament name').fill('Cup');
    await audit(page, 'Host a tournament');
    await button(page, 'Create the tournament').click();
    await button(page, 'Add a bot').click();
    await button(page, 'Join').click();
    await button(page, 'Withdraw').click();
    await audit(page, page.getByRole('dialog'));
    await page.keyboard.press('Escape');
    await audit(page, button(page, 'Check in'));
    await page.setViewportSize(PHONE.viewport);
    for (const format of ['swiss', 'knockout']) {
      const event = await hostTournament(visitors, ['Ai', 'Bo', 'Cy', 'Di', 'Ed'], { format });
      await event.start();
      await visit(page, `/tournament/${event.id}`, page.getByRole('link', { name: 'Watch' }));
      await visit(page, `/tournament/${event.id}/overlay`, page.locator('.overlay .player-name'));
    }
  });

  test('the tests above cover every page', () => {
    const shape = (route) => new RegExp(`^${route.replace(/\{(.*)\}/, '($1)?').replace(/:\w+/g, '[^/]+')}$`);
    expect(PAGE_ROUTES.filter((route) => !audited.some((path) => shape(route).test(path)))).toEqual([]);
  });
});
