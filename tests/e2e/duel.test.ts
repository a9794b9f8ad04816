import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../shared/game/random.ts';
import { duel } from '../../shared/modes/duel.ts';
import { button, DESKTOP, draws, HANDS, inChromium, observe, PHONE, uncovered } from '../support/browser.ts';
import { until } from '../support/until.ts';

inChromium('a duel', ({ server, visitors, open }) => {
  async function invite() {
    const host = await open(DESKTOP);
    const card = host.getByRole('region', { name: 'Duel' });
    await card.getByText('Options').click();
    await card.getByLabel('Turns each').selectOption('3');
    await button(card, 'Invite a friend').click();
    return { host, link: await host.getByLabel('Send this link to play').inputValue() };
  }

  async function begin() {
    const { host, link } = await invite();
    const friend = await open(PHONE, link);
    const truth = await observe(host, visitors);
    const pages = [host, friend];
    const boards = new Map();

    /** Makes the next move through the page, and waits for the server to accept it. */
    async function move(hands = [HANDS.mouse, truth.state.seq % 2 ? HANDS.taps : HANDS.finger]) {
      const { view, settings, seq } = truth.state;
      const page = pages[view.turn];
      await uncovered(page);
      await draws(page, () => view.board);
      await hands[view.turn](
        page,
        duel.bot.choose(view, view.turn, JSON.parse(settings), 'easy', new Random(`${seq}`, 'test')),
      );
      await until(() => truth.state.view.n > view.n);
      boards.set(truth.state.seq, truth.state.view.board);
    }
    const drawTruth = (...all) => Promise.all(all.map((page) => draws(page, () => truth.state.view.board)));
    return { host, friend, link, truth, pages, boards, move, drawTruth };
  }

  test("two players finish it by mouse and touch, through a refresh, and they and a late spectator draw the server's board", async () => {
    const { host, friend, link, truth, move, drawTruth } = await begin();
    await move();
    await move();
    const spectator = await open(DESKTOP, link);
    await spectator.getByText('Watching live').waitFor();
    await friend.reload();
    while (!truth.result) {
      await drawTruth(host, friend, spectator);
      await move();
    }
    await drawTruth(host, friend, spectator);
    expect(truth.result.reason).toBe('score');
    expect(await spectator.locator('.player .score').allTextContents()).toEqual(
      truth.result.scores.map((score) => score.toLocaleString('en')),
    );
    for (const player of [host, friend]) await player.getByText('✓ Verified.').waitFor();

    await button(host, 'Rematch').click();
    await button(friend, 'Accept rematch').click();
    await until(() => truth.state.game === 2);
    await drawTruth(host, friend, spectator);
  }, 120_000);

  test('its players finish without touching anything when the server is killed, and its replay seeks to any move', async () => {
    const { host, friend, truth, boards, move, drawTruth } = await begin();
    await move();
    await move();
    await server.kill();
    await friend.getByText('Your seat is kept for you.').waitFor();
    await server.start();
    await until(() => truth.online && truth.state.paused === '');
    while (!truth.result) await move();
    await drawTruth(host, friend);
    await friend.getByText('✓ Verified.').waitFor();

    await host.getByRole('link', { name: 'Replay' }).click();
    for (const seq of [4, 1, 5]) {
      await host.getByRole('slider').fill(String(seq));
      await draws(host, () => boards.get(seq));
    }
    await button(host, 'Step').click();
    await draws(host, () => boards.get(6));
    await button(host, 'Back').click();
    await host.getByText('Move 5 of').waitFor();
    const linked = await open(PHONE, await host.getByLabel('Link to this move').inputValue());
    await draws(linked, () => boards.get(5));

    await host.getByText('✓ Verified.').waitFor();
    await linked.getByText('Consistent.').waitFor();

    const [download] = await Promise.all([
      host.waitForEvent('download'),
      host.getByText('Download the replay').click(),
    ]);
    const replay = JSON.parse(readFileSync(await download.path(), 'utf8'));
    const file = join(server.location.data, 'replay.json');
    await host.goto('/replay');
    writeFileSync(file, JSON.stringify({ ...replay, result: { ...replay.result, scores: [1, 2] } }));
    await host.getByLabel('Replay file').setInputFiles(file);
    await host.getByText('The stated result is wrong').waitFor();
    writeFileSync(`${file}.txt`, `\ufeff${JSON.stringify(replay, null, 2).replaceAll('\n', '\r\n')}`);
    await host.getByLabel('Replay file').setInputFiles(`${file}.txt`);
    await host.getByLabel('Speed').selectOption('4');
    await host.locator('.replay-notes .headline').waitFor();
    await drawTruth(host);
    await host.getByText('✓ Verified.').waitFor();

    await host.reload();
    writeFileSync(
      file,
      JSON.stringify({
        ...replay,
        players: replay.players.map((player, seat) => ({ ...player, name: `Forger ${seat}` })),
      }),
    );
    await host.getByLabel('Replay file').setInputFiles(file);
    expect(await host.getByRole('alert').textContent()).toMatch(/This file has been edited.*in the players/);
  }, 120_000);

  test("a second tab, a frozen tab and a dropped network each keep the seat and show the server's board", async () => {
    const { host, friend, link, truth, pages, move, drawTruth } = await begin();
    pages[0] = await host.context().newPage();
    await pages[0].goto(link);
    const lifecycle = await host.context().newCDPSession(host);
    await lifecycle.send('Page.setWebLifecycleState', { state: 'frozen' });
    for (let moves = 0; moves < 3; moves++) await move([HANDS.keys, HANDS.taps]);
    await lifecycle.send('Page.setWebLifecycleState', { state: 'active' });
    await host.bringToFront();
    await drawTruth(host, ...pages);

    await friend.context().setOffline(true);
    await friend.getByText('Your seat is kept for you.').waitFor();
    await friend.context().setOffline(false);
    await friend.getByText('Connected').waitFor();
    await drawTruth(friend);
    expect(await friend.locator('[data-seat="1"] .tag.you').count()).toBe(1);
    expect(truth.state.players.map(({ connected }) => connected)).toEqual([true, true]);
  }, 120_000);

  test('a host who leaves the browser to send the invitation keeps the seat', async () => {
    const { host, link } = await invite();
    await host.goto('about:blank');
    const friend = await open(PHONE, link);
    await friend.getByText('away, seat kept').waitFor();
    await host.goto(link);
    await Promise.all([uncovered(host), uncovered(friend)]);
    expect(await host.locator('[data-seat="0"] .tag.you').count()).toBe(1);
  });

  test('one click plays a bot, which is labelled, and a name is shown as text', async () => {
    const name = '<img src=x onerror=x()>';
    const page = await open(PHONE);
    await button(page, 'Choose a name').click();
    await page.getByRole('textbox', { name: 'Your name' }).fill(name);
    await button(page, 'Save').click();
    await button(page.getByRole('region', { name: 'Duel' }), 'Play a bot').click();
    await uncovered(page);
    expect(await page.locator('.player .player-name').allTextContents()).toEqual([name, 'Mediumbot']);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });

  test('a replay that differs from the game that was shown gets a prominent warning', async () => {
    const { host } = await begin();
    await host.route('**/replay', async (route) => {
      const replay = await (await route.fetch()).json();
      await route.fulfill({ json: { ...replay, contributions: replay.contributions.toReversed() } });
    });
    await button(host, 'Resign').click();
    await button(host, 'Give up this game').click();
    expect(await host.getByRole('alert').textContent()).toMatch(/failed its fairness check.*contribution/);
  });
});
