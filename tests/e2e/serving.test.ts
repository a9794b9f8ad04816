import { gzipSync } from 'node:zlib';
import { button, DESKTOP, inChromium, uncovered } from '../support/browser.ts';
import { lanternfall } from '../support/process.ts';
import { useSubPaths } from '../support/sub-path.ts';

const keysOf = (page) =>
  page.evaluate('Object.keys(localStorage).filter((key) => /identity/.test(key)).sort()');

inChromium('serving', ({ server, open }) => {
  const under = useSubPaths(server);

  test('the first page is at most 60 kB gzipped, with everything that it loads', async () => {
    const page = await open(DESKTOP, 'about:blank');
    const bodies = [];
    page.on('response', (response) => bodies.push(response.body()));
    await page.goto('/', { waitUntil: 'networkidle' });
    await button(page, 'Play a bot').first().waitFor();
    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    expect(sizes.length).toBeGreaterThan(3);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(60_000);
  });

  test('a duel, its links, its replay and the commands all stay under a sub-path', async () => {
    const home = `${under('games')}/`;
    const page = await open(DESKTOP, 'about:blank');
    const asked = [];
    page.on('request', (request) => /^http/.test(request.url()) && asked.push(request.url()));
    page.on('websocket', (socket) => asked.push(socket.url().replace('ws', 'http')));
    const noteLinks = async () =>
      asked.push(...(await page.evaluate('[...document.links].map((a) => a.href)')));

    await page.goto(`${home}no/such/page/`);
    await page.getByRole('link', { name: 'Back to the games' }).click();
    await button(page, 'Invite a friend').first().waitFor();
    await noteLinks();
    await button(page, 'Invite a friend').first().click();
    const invitation = await page.getByLabel('Send this link to play').inputValue();
    expect(invitation).toBe(page.url());
    const bot = lanternfall(['bot', '--url', `${invitation}/`]);
    await uncovered(page);
    await page.reload();
    await button(page, 'Resign').click();
    await button(page, 'Give up this game').click();
    await page.getByRole('link', { name: /replay/i }).click();
    await page.getByRole('link', { name: /Download/ }).waitFor();
    await noteLinks();

    expect((await bot).stdout).toContain(`Replay: ${page.url()}`);
    expect(await lanternfall(['verify', page.url(), `${page.url()}/`])).toMatchObject({ code: 0 });
    expect(asked.filter((address) => !address.startsWith(home))).toEqual([]);
  });

  test('each sub-path of an origin stores its own identity, and the root uses the plain storage key', async () => {
    const page = await open(DESKTOP, `${under('one')}/broadcast`);
    await page.getByLabel('Your overlay').waitFor();
    await page.goto(`${under('two')}/broadcast`);
    await page.getByLabel('Your overlay').waitFor();
    expect(await keysOf(page)).toEqual(['lanternfall/one:identity', 'lanternfall/two:identity']);
    await page.goto('/broadcast');
    await page.getByLabel('Your overlay').waitFor();
    expect(await keysOf(page)).toEqual(['lanternfall:identity']);
  });
});
