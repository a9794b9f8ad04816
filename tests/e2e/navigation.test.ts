import { button, DESKTOP, inChromium, PHONE, uncovered } from '../support/browser.ts';
import { lanternfall } from '../support/process.ts';
import { until } from '../support/until.ts';

const link = (page, name) => page.getByRole('link', { name, exact: true });
const heading = (page, name) => page.getByRole('heading', { name, exact: true });
const titled = (page, title) => until(async () => (await page.title()) === title);
const focused = (page, locator) => locator.and(page.locator(':focus')).waitFor();

inChromium('navigation', ({ server, visitors, open, errors }) => {
  const env = Object.assign(server.env, { LANTERNFALL_OPERATOR_TOKEN: 'a token for the navigation tests' });
  const operate = async (...args) =>
    expect(await lanternfall([...args, '--url', server.url], { env })).toMatchObject({ code: 0 });

  test('the title and the focus follow a keyboard from page to page, and back', async () => {
    const page = await open(DESKTOP);
    await link(page, 'Guide').press('Enter');
    await titled(page, 'Match-3 guide · Lanternfall');
    await focused(page, page.getByRole('main'));
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await titled(page, 'Clash guide · Lanternfall');
    await focused(page, link(page, 'Clash'));
    await page.reload();
    await page.goBack();
    await titled(page, 'Match-3 guide · Lanternfall');
    await page.goBack();
    await titled(page, 'Lanternfall');

    await button(page, 'Choose a name').press('Enter');
    await button(page, 'Cancel').press('Enter');
    await focused(page, button(page, 'Choose a name'));
  });

  test('one click starts a game, the home page leads back to it until it is over, and a drawer returns the focus', async () => {
    const page = await open(DESKTOP);
    await button(page, 'Play now').click();
    await button(page, 'Resign').press('Enter');
    await button(page, 'Keep playing').press('Escape');
    await focused(page, button(page, 'Resign'));

    const game = page.url();
    await page.goBack();
    await button(page, 'Back to your Duel').click();
    await button(page, 'Resign').click();
    await button(page, 'Give up this game').click();
    await page.locator('.result').waitFor();
    expect(page.url()).toBe(game);
    await link(page, 'Lanternfall').click();
    await button(page, 'Play now').waitFor();
    expect(await button(page, 'Back to your Duel').count()).toBe(0);
  });

  test("a place in the queue survives a reload, and the game's result does not cover the bar on a small phone", async () => {
    const page = await open({ ...PHONE, viewport: { width: 360, height: 640 } }, '/leaderboard');
    await button(page, 'Quick play, rated').click();
    await page.getByText('Nobody else is waiting yet.').waitFor();
    await page.reload();
    const rival = await open(DESKTOP, '/leaderboard');
    await button(rival, 'Quick play, rated').click();
    await Promise.all([page, rival].map((player) => button(player, 'Ready').click()));
    await uncovered(page);
    await button(rival, 'Resign').click();
    await button(rival, 'Give up this game').click();

    await page.reload();
    await page.getByRole('list', { name: 'Ratings' }).waitFor();
    expect(await page.getByLabel('Quick play').count()).toBe(0);
    await page.evaluate(
      'Promise.all(document.querySelector(".result").getAnimations().map((one) => one.finished))',
    );
    const card = await page.locator('.result').boundingBox();
    expect(card.y).toBeGreaterThan(0);
    expect(card.y + card.height).toBeLessThanOrEqual((await page.locator('.table-bar').boundingBox()).y);
  });

  test('a player is told when the operator closes their room, and when they are banned', async () => {
    const page = await open(DESKTOP);
    await button(page, 'Host a room').click();
    await operate('close-room', await page.getByLabel('Send this link to play').inputValue());
    await page.getByText('Its links no longer work.').waitFor();
    await link(page, 'Back to the games').click();
    await button(page, 'Host a room').click();
    await page.getByLabel('Send this link to play').waitFor();
    await operate('ban', (await link(page, 'Your profile').getAttribute('href')).split('/').at(-1));
    await heading(page, 'Banned from this server').waitFor();
    await link(page, 'Back to the games').click();
    await button(page, 'Play now').click();
    await page.getByText('ask whoever runs the server').waitFor();
  });

  test.each([
    ['expired', 410, 'This room has closed', 'Ask for a new link'],
    ['rate_limited', 429, 'Too many requests', 'keeps trying'],
    ['server_full', 503, 'The server is full', 'keeps trying'],
  ])('a room refused as %s says what happened and what to do', async (code, status, title, advice) => {
    const page = await open(PHONE, 'about:blank');
    await page.route('**/join', (route) =>
      route.fulfill({ status, json: { error: { code, message: 'Cause.' } } }),
    );
    await page.goto('/watch/anything');
    await heading(page, title).waitFor();
    expect(await page.getByRole('status').innerText()).toMatch(new RegExp(`Cause\\..*${advice}`));
    await link(page, 'Back to the games').waitFor();
  });

  test('pages say when the server is unreachable, and update when it is reachable again', async () => {
    const { id } = await (await visitors.guest('Mei')).api.me();
    const [home, profile] = [await open(DESKTOP), await open(DESKTOP, 'about:blank')];
    await home.getByText('No public room is open.').waitFor();
    await profile.route('**/api/**', (route) => route.abort());
    await profile.goto(`/players/${id}`);
    await heading(profile, 'No connection').waitFor();
    await profile.unrouteAll();
    await titled(profile, 'Mei · Lanternfall');

    await server.kill();
    await button(home, 'Play now').click();
    await home.getByText('The server cannot be reached.').waitFor();
    await home.getByText('Offline.').waitFor();
    await server.start();
    await home.getByText('Offline.').waitFor({ state: 'detached' });
  });

  test('a page whose code could not be fetched loads once the server is reachable again', async () => {
    const page = await open(PHONE);
    await page.getByText('No public room is open.').waitFor();
    await server.kill();
    await link(page, 'Open the map').click();
    await page.getByText('Part of this page did not load.').waitFor();
    await server.start();
    await heading(page, 'Campaign').waitFor();
    for (const error of errors.splice(0)) expect(error).toContain('dynamically imported module');
  });
});
