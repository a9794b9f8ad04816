import { button, DESKTOP, draws, inChromium, PHONE, uncovered } from '../support/browser.ts';
import { hostedRoom, lose, nextGame } from '../support/hosting.ts';
import { playMove } from '../support/players.ts';
import { until } from '../support/until.ts';

inChromium('hosted rooms', ({ visitors, open }) => {
  const choose = (page, name, value) => page.getByRole('combobox', { name }).selectOption(value);

  async function resign(page) {
    await uncovered(page);
    await button(page, 'Resign').click();
    await button(page, 'Give up this game').click();
  }

  test('a seat whose player was kicked in mid-game is offered to someone who is waiting', async () => {
    const host = await open(DESKTOP);
    await button(host, 'Host a room').click();
    const link = await host.getByLabel('Send this link to play').inputValue();
    const kickedPage = await open(PHONE, link);
    await button(kickedPage, 'Ready').click();
    await button(host, 'Start').click();
    await uncovered(host);
    const waiting = await open(PHONE, link);
    await waiting.getByText('Watching live').waitFor();

    await button(host, 'Room').click();
    await button(host, 'Kick').click();
    await host.getByText('Add a bot').waitFor();
    expect(await host.getByLabel('Send this link to play').inputValue()).toBe(link);
    await button(waiting, 'Take a seat').click();
    await button(waiting, 'Ready').click();
    await button(host, 'Start').click();
    await uncovered(waiting);
  });

  test('a host runs a best-of-three, with a kick and a delayed spectator', async () => {
    const host = await open(DESKTOP);
    await button(host, 'Host a room').click();
    const watchLink = await host.getByLabel('Anyone with this link can watch').inputValue();
    const spectator = await open(DESKTOP, watchLink);
    await choose(host, 'Series', '3');
    await until(async () => (await spectator.getByRole('combobox', { name: 'Series' }).inputValue()) === '3');
    await choose(host, 'Spectator delay', '5');
    const [code, link] = [
      await host.locator('.code').innerText(),
      await host.getByLabel('Send this link to play').inputValue(),
    ];

    const kickedPage = await open(PHONE, link);
    await kickedPage.getByLabel('Message').fill('<b>hello</b>');
    await button(kickedPage, 'Send').click();
    await host.getByRole('log').getByText('<b>hello</b>').waitFor();
    await button(host, 'Kick').click();
    await kickedPage.getByText('The host has removed you').waitFor();
    await kickedPage.reload();
    await kickedPage.getByText('The host has removed you').waitFor();
    await kickedPage.close();

    const guest = await open(PHONE);
    await guest.getByLabel('Room code').fill(code);
    await button(guest, 'Enter').click();
    await button(guest, 'Ready').click();
    await button(host, 'Start').click();

    await uncovered(host);
    await button(host, 'Room').click();
    await button(host, 'Pause the game').click();
    await guest.getByText('The game goes on when its host is ready.').waitFor();
    await button(host, 'Resume').click();

    for (const [loser, series] of [
      [guest, 'Best of 3: 1–0'],
      [host, 'Best of 3: 1–1'],
      [guest, 'takes the series 2–1'],
    ]) {
      await uncovered(loser);
      const before = Date.now();
      await resign(loser);
      await host.getByText(series).waitFor();
      await spectator.getByText(series).waitFor();
      expect(Date.now() - before).toBeGreaterThanOrEqual(5000);
      if (series.startsWith('Best'))
        for (const page of [host, guest]) await button(page, 'Next game').click();
    }
    await spectator.getByText('Watching 5 s behind').waitFor();
    await spectator.getByText('Consistent.').waitFor();
  }, 150_000);

  test('a host who is not playing starts each game of a series between bots', async () => {
    const host = await open(DESKTOP);
    await button(host, 'Host a room').click();
    await choose(host, 'Game', 'race');
    await host.getByRole('heading', { name: 'Race' }).waitFor();
    await choose(host, 'Length', '30');
    await until(async () => (await host.getByRole('combobox', { name: 'Length' }).inputValue()) === '30');
    await choose(host, 'Series', '3');
    await host.getByLabel('I play too').click();
    await host.getByText('who is not playing').waitFor();
    for (const skill of ['easy', 'hard']) await button(host, skill).click();
    await button(host, 'Start').click();
    await host.getByText('Best of 3:').waitFor({ timeout: 60_000 });
    await button(host, 'Start').click();
    await host.getByRole('group', { name: 'Result' }).waitFor({ state: 'detached' });
  }, 120_000);

  test('the lobby shows a public room as it opens, and its players follow a change of game', async () => {
    const visitor = await open(PHONE);
    await visitor.getByText('No public room is open.').waitFor();
    const { host } = await visitors.host({ hosted: true, listed: true });
    await visitor.getByRole('link', { name: 'Join' }).click();
    await button(visitor, 'Ready').waitFor();
    await host.host({ action: 'configure', mode: 'clash' });
    await visitor.getByRole('heading', { name: 'Clash' }).waitFor();
    await button(visitor, 'Leave').click();
    await until(() => host.state.mode === 'clash' && host.state.players[1].id === '');
  });

  test('the TV page finds a live game by itself, and moves on when it ends', async () => {
    const tv = await open(DESKTOP, '/tv');
    await tv.getByText('No public game is being played.').waitFor();
    const first = await visitors.match({ listed: true });
    await playMove(first.players);
    await draws(tv, () => first.host.state.view.board);
    const second = await visitors.match({ listed: true });
    await first.host.resign();
    await draws(tv, () => second.host.state.view.board);
    await second.host.resign();
  });

  test('the TV page leaves a room that its host makes private', async () => {
    const { host, friend, players } = await hostedRoom(visitors, { listed: true });
    await nextGame(players, host);
    const tv = await open(DESKTOP, '/tv');
    await draws(tv, () => host.state.view.board);
    await lose(friend, players);
    await host.host({ action: 'configure', mode: 'duel', listed: false });
    await tv.getByText('No public game is being played.').waitFor();
    await until(() => host.state.viewers === 0);
  });

  test("a streamer's address bar never holds a seat link, however they come to a room", async () => {
    const streamer = await open(DESKTOP, '/broadcast');
    await streamer.getByLabel('I am streaming').check();
    const addresses = [];
    streamer.on('framenavigated', (frame) => addresses.push(new URL(frame.url()).pathname));
    const { host } = await visitors.host({ mode: 'race', seats: 4, hosted: true, listed: true });
    const ways = [
      ['Duel', () => button(streamer, 'Host a room').click()],
      ['Race', () => button(streamer, 'Join').click()],
      [
        'Race',
        async () => {
          await streamer.getByLabel('Room code').fill(host.connection.admission.invitation.code);
          await button(streamer, 'Enter').click();
        },
      ],
    ];
    for (const [title, enter] of ways) {
      await streamer.getByRole('link', { name: 'Lanternfall', exact: true }).click();
      await enter();
      await streamer.locator('.waiting').getByRole('heading', { name: title }).waitFor();
    }
    await streamer.goBack();
    await streamer.goBack();
    await streamer.locator('.waiting').getByRole('heading', { name: 'Race' }).waitFor();
    expect(new Set(addresses)).toEqual(new Set(['/', '/room']));
  });

  test("an overlay follows its player from room to room, and a streamer's screen shows no secret", async () => {
    const streamer = await open(DESKTOP, '/broadcast');
    const overlay = await open(DESKTOP, await streamer.getByLabel('Your overlay').inputValue());
    await streamer.getByLabel('I am streaming').check();

    for (const mode of ['duel', 'race']) {
      const { host, seatLink } = await visitors.host({ mode, hosted: true });
      await streamer.goto(`/play/${seatLink}`);
      await button(streamer, 'Ready').waitFor();
      await host.say('a rude word');
      await streamer.reload();
      await button(streamer, 'Ready').click();
      expect(new URL(streamer.url()).pathname).toBe('/room');
      expect(await streamer.locator('main').innerText()).not.toContain('a rude word');
      expect(await streamer.locator('.codes, input[readonly]:not(.masked)').count()).toBe(0);

      await host.ready();
      await until(async () => !(await host.host({ action: 'start' })));
      await draws(overlay, () => host.state.view.board ?? host.state.view.seats[1].board);
      expect(await overlay.content()).not.toContain(seatLink);
    }
    const backgrounds = await overlay.evaluate(
      `[getComputedStyle(document.documentElement).backgroundColor, getComputedStyle(document.body, '::before').display]`,
    );
    expect(backgrounds).toEqual(['rgba(0, 0, 0, 0)', 'none']);
  }, 90_000);
});
