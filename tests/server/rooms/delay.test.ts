import { steadyClock } from '../../../server/platform/steady-clock.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { heard, hostedRoom, lose, nextGame, restart, wins } from '../../support/hosting.ts';
import { playMove, Visitors } from '../../support/players.ts';
import { TestServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

// These tests freeze the server's clock and advance it themselves. Timers stay real.
const realNow = steadyClock.now;
let now;
beforeAll(() => {
  now = realNow();
  steadyClock.now = () => now;
});
afterAll(() => (steadyClock.now = realNow));

const DELAY = 60;
const ROOM = { delaySeconds: DELAY, listed: true, options: { turnSeconds: 120 } };

/** Every game state that a tab was shown, in order: game number, entry count, whether it is over, and series score. */
function story({ shown }) {
  const lines = shown
    .filter(({ matchId }) => matchId !== '')
    .map((state) => `${state.game}:${state.seq}${state.result && ' over'} ${wins({ state }).join('-')}`);
  return lines.filter((line, index) => line !== lines[index - 1]);
}

onEachDatabase((newLocation) => {
  let server, visitors, spectators;
  beforeAll(async () => {
    server = new TestServer(await newLocation());
    visitors = new Visitors(server);
    await server.start();
  });
  beforeEach(() => (spectators = []));
  afterEach(() => {
    visitors.leave();
    expect(server.errors).toEqual([]);
  });
  afterAll(() => server.stop());

  async function watch(link, platform) {
    spectators.push(await visitors.open(link, platform));
    return spectators.at(-1);
  }

  /** Moves the clock, and resolves once each spectator has received all that their room will send by then. */
  async function pass(seconds) {
    now += Math.round(1000 * seconds);
    for (const spectator of spectators) {
      const room = await until(() => spectator.online && server.roomOf(spectator));
      room.delayed.stop();
      room.delayed.drain();
      await room.queue(() => {});
      await spectator.resign();
    }
  }

  /** What the public routes report about the player's latest match. */
  async function publicly(player, matchId = player.state.matchId) {
    const { api } = visitors.platform();
    const listed = async (status) => (await api.matches(status)).matches.find(({ id }) => id === matchId);
    const [live, finished] = [await listed('live'), await listed('finished')];
    expect(live?.result).toBeUndefined();
    const replay = typeof (await api.replayText(matchId)) === 'string';
    return Object.keys({ live, finished, replay }).filter((key) => ({ live, finished, replay })[key]);
  }

  test('a spectator gets each start, move, line of chat and result at its delay, and no route has it sooner', async () => {
    const { host, friend, players, watchLink } = await hostedRoom(visitors, ROOM);
    const spectator = await watch(watchLink);
    const { key } = await host.api.overlayKey();
    const moment = async () => [story(spectator), heard(spectator), await publicly(host)];
    const broadcasts = async () => [(await host.api.tv()).watchLink, (await host.api.follow(key)).watchLink];
    await nextGame(players, host);
    await pass(10);
    await playMove(players);
    const { view } = host.state;
    await host.say('oops');
    await pass(10);
    await lose(friend, players);

    await pass(39.999);
    expect([await moment(), await broadcasts()]).toEqual([
      [[], [], []],
      [null, null],
    ]);
    await pass(0.001);
    expect(await broadcasts()).toEqual([watchLink, watchLink]);
    await pass(9.999);
    expect(await moment()).toEqual([['1:0 0-0'], [], ['live']]);
    await pass(0.001);
    expect(spectator.state.view).toEqual(view);
    await pass(9.999);
    expect(await moment()).toEqual([['1:0 0-0', '1:1 0-0'], ['oops'], ['live']]);
    await pass(0.001);
    expect(await moment()).toEqual([
      ['1:0 0-0', '1:1 0-0', '1:2 over 1-0'],
      ['oops'],
      ['finished', 'replay'],
    ]);
    expect(await until(() => spectator.verdict)).toBe('consistent');
  });

  test('its players can verify a match before spectators know that it is over', async () => {
    const { friend, host, players } = await hostedRoom(visitors, ROOM);
    await nextGame(players, host);
    await lose(friend, players);
    expect(await until(() => friend.verdict, 3000)).toBe('verified');
    const { api } = await visitors.guest();
    expect(await api.replayText(host.state.matchId)).toMatchObject({ code: 'not_finished' });
    expect(await host.api.replayText(host.state.matchId)).toContain(
      (await loadMatch(server.store.queries, host.state.matchId)).recording.header.secret,
    );
  });

  test.each([
    [30, [], ['1:0 0-0', '1:1 0-0', '1:2 over 1-0', '2:0 1-0', '2:1 1-0']],
    [65, ['1:0 0-0'], ['1:1 0-0', '1:2 over 1-0', '2:0 1-0', '2:1 1-0']],
    [79.999, ['1:1 0-0'], ['1:2 over 1-0', '2:0 1-0', '2:1 1-0']],
    [80, ['1:2 over 1-0'], ['2:0 1-0', '2:1 1-0']],
    [89.999, ['2:0 1-0'], ['2:1 1-0']],
  ])(
    'a first spectator who joins by the seat link %d s after the start begins at %j',
    async (at, first, rest) => {
      const { host, friend, players, seatLink } = await hostedRoom(visitors, { ...ROOM, bestOf: 3 });
      await nextGame(players, host);
      await pass(10);
      await playMove(players);
      await host.say('oops');
      await pass(10);
      await lose(friend, players);
      await pass(5);
      await nextGame(players);
      await pass(5);
      await playMove(players);
      await pass(at - 30);

      const spectator = await watch(seatLink, await visitors.guest());
      await pass(0);
      expect([story(spectator), heard(spectator)]).toEqual([first, []]);
      expect(spectator.connection.admission.invitation).toBeUndefined();
      await pass(DELAY);
      expect(story(spectator)).toEqual([...first, ...rest]);
      expect(spectator.state.view).toEqual(host.state.view);
      await lose(host, players);
    },
  );

  test("a spectator who joins before any move sees the game's clock, less the delay", async () => {
    const { host, players, watchLink } = await hostedRoom(visitors, ROOM);
    await nextGame(players, host);
    await pass(DELAY + 20);
    expect(Math.floor((await watch(watchLink)).connection.clock.now() / 10_000)).toBe(2);
    await lose(host, players);
  });

  test('a restart neither shortens the delay nor loses what was waiting in it', async () => {
    const { host, friend, players, watchLink } = await hostedRoom(visitors, ROOM);
    const spectator = await watch(watchLink);
    await nextGame(players, host);
    await pass(10);
    await playMove(players);
    await pass(55);
    await restart(server, [...players, spectator]);
    await lose(friend, players);
    await pass(4.999);
    expect(story(spectator)).toEqual(['1:0 0-0']);
    await pass(55);
    expect([story(spectator), await publicly(host)]).toEqual([['1:0 0-0', '1:1 0-0'], ['live']]);
    await pass(0.001);
    expect(story(spectator).at(-1)).toBe('1:2 over 1-0');
  });

  test('with the delay turned off, the next game still waits for the end of the last to be shown', async () => {
    const { host, friend, players, watchLink } = await hostedRoom(visitors, ROOM);
    await nextGame(players, host);
    await pass(DELAY);
    await lose(friend, players);
    await host.host({ action: 'configure', mode: 'duel', ...ROOM, delaySeconds: 0 });
    await until(() => friend.state.matchId === '');
    await nextGame(players, host);
    await playMove(players);
    await lose(host, players);

    const spectator = await watch(watchLink);
    await pass(DELAY - 0.001);
    expect([story(spectator), await publicly(host)]).toEqual([['1:0 0-0'], []]);
    await pass(0.001);
    expect(story(spectator)).toEqual(['1:0 0-0', '1:1 over 1-0', '2:0 1-0', '2:1 1-0', '2:2 over 1-1']);
    expect(await publicly(host)).toEqual(['finished', 'replay']);
  });

  test('a delay that is turned on applies to spectators who were already watching', async () => {
    const { host, players, watchLink } = await hostedRoom(visitors);
    const spectator = await watch(watchLink);
    await host.host({ action: 'configure', mode: 'duel', delaySeconds: DELAY });
    await nextGame(players, host);
    await lose(host, players);
    await pass(DELAY - 0.001);
    expect(story(spectator)).toEqual([]);
    await pass(0.001);
    expect(story(spectator)).toEqual(['1:0 0-0', '1:1 over 0-1']);
  });

  test('a spectator sees the end of the last game before following the host to another mode', async () => {
    const { host, friend, players, watchLink } = await hostedRoom(visitors, ROOM);
    const spectator = await watch(watchLink);
    await nextGame(players, host);
    await pass(10);
    await lose(friend, players);
    await pass(10);
    await host.host({ action: 'configure', mode: 'race', delaySeconds: DELAY });
    await until(() => players.every((player) => player.online && player.state.mode === 'race'));
    await nextGame(players, host);
    await pass(10);
    await playMove(players);

    await pass(49.999);
    expect([spectator.state.mode, story(spectator)]).toEqual(['duel', ['1:0 0-0', '1:1 over 1-0']]);
    await pass(0.001);
    await until(() => spectator.state.mode === 'race');
    await pass(9.999);
    expect(story(spectator).slice(2)).toEqual(['2:0 0-0']);
    await pass(0.001);
    expect(spectator.state.view).toEqual(host.state.view);
    await lose(host, players);
  });
});
