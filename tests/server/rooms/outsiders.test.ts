import * as fc from 'fast-check';
import { orThrow } from '../../../server/cli/game-flags.ts';
import { steadyClock } from '../../../server/platform/steady-clock.ts';
import { isLive } from '../../../shared/protocol/state.ts';
import { hostedRoom, idOf, lose, nextGame } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const DELAY = 30;
const ROOM = {
  mode: 'race',
  seats: 3,
  bestOf: 1,
  delaySeconds: DELAY,
  listed: true,
  options: { seconds: 600 },
};

const { server, visitors } = useServer();

// These tests freeze the server's clock and advance it themselves. Timers stay real.
const realNow = steadyClock.now;
let now;
beforeAll(() => {
  now = realNow();
  steadyClock.now = () => now;
});
afterAll(() => (steadyClock.now = realNow));
afterEach(() => expect(server.errors).toEqual([]));

const configure =
  (change) =>
  async ({ host }) => {
    const { reconnects } = host.connection;
    const isNewMode = change.mode && change.mode !== host.state.mode;
    const refusal = await host.host({ action: 'configure', ...ROOM, ...change });
    if (isNewMode && !refusal) await until(() => host.online && host.connection.reconnects > reconnects);
  };

/** The events that can happen at a table. An event that the table refuses changes nothing. */
const EVENTS = {
  resign: ({ host }) => host.resign(),
  leave: ({ friend }) => friend.leave(),
  kick: ({ host, friend }) => host.host({ action: 'kick', id: idOf(friend) }),
  lock: ({ host }) => host.host({ action: 'lock', on: true }),
  addBot: ({ host }) => host.host({ action: 'addBot', skill: 'easy' }),
  chat: ({ host }) => host.say('Good game.'),
  changeMode: configure({ mode: 'bricks-versus', options: {} }),
  goPrivate: configure({ listed: false }),
  dropDelay: configure({ delaySeconds: 0 }),
  async rematch({ host, players }) {
    if (!isLive(host.state) && players.every((tab) => tab.online && tab.seat !== undefined))
      await Promise.all(players.map((player) => player.ready())).then(() => host.host({ action: 'start' }));
  },
};

/** Everything that someone with no seat can learn about the table, from every route and from a new socket. */
async function outsideView({ host, seatLink, watchLink }, overlayKey) {
  const { api } = await visitors.guest('Outsider');
  const tab = await visitors.open(seatLink, visitors.platform(api.token));
  const { noSeat, invitation } = tab.connection.admission;
  const { state, chat } = tab.connection;
  tab.connection.close();
  const isOurs = (match) =>
    match.players[0].name === 'Host' && host.shown.some(({ matchId }) => matchId === match.id);
  const get = async (path) => (await fetch(`${server.url}/api/${path}`)).json();
  return {
    noSeat,
    invitation,
    chat,
    // The spectator count depends on the outsiders themselves, and the match's clock runs in real time.
    state: { ...state, viewers: 0, clock: Math.round(state.clock / 20_000) },
    lobby: (await api.rooms()).rooms
      .filter((room) => room.watchLink === watchLink)
      .map((room) => ({ ...room, viewers: 0 })),
    live: (await api.matches('live')).matches.filter(isOurs),
    finished: (await api.matches('finished')).matches.filter(isOurs),
    replay: await api.replayText(state.matchId),
    code: await api.resolveCode(host.connection.admission.invitation.code),
    overlay: await api.follow(overlayKey),
    history: await get(`players/${idOf(host)}/matches`),
  };
}

/** Closes the table's watch room, so that the next spectator's is built from the store. */
async function closeWatchRoom({ watchLink }) {
  const tab = await visitors.open(watchLink);
  tab.connection.close();
  await server.roomOf(tab)?.disconnect();
}

// The clock is frozen, so the outsider's view before each event must equal the view after it.
test('nothing that happens at a table changes what an outsider can see until the delay is over', () => {
  const events = fc.array(fc.constantFrom(...Object.keys(EVENTS)), { minLength: 2, maxLength: 6 });
  const property = fc.asyncProperty(fc.boolean(), fc.boolean(), events, async (isOver, rebuilt, names) => {
    const table = await hostedRoom(visitors, ROOM);
    const { key } = await table.host.api.overlayKey();
    await nextGame(table.players, table.host);
    await playMove(table.players);
    // The table is locked, because an outsider who took a freed seat would no longer be an outsider.
    if (isOver) await lose(table.friend, table.players).then(() => EVENTS.lock(table));
    now += 1000 * (DELAY + 1);

    const before = await outsideView(table, key);
    expect([before.state.seq, before.lobby.length, before.invitation]).toEqual([
      isOver ? 2 : 1,
      1,
      undefined,
    ]);
    // Turning the delay off between games is meant to be visible, so that event is skipped.
    for (const name of names.filter((one) => !(isOver && one === 'dropDelay'))) {
      await EVENTS[name](table);
      if (rebuilt) await closeWatchRoom(table);
      const after = await outsideView(table, key);
      expect([name, after]).toEqual([name, before]);
    }
    await table.host.resign();
    visitors.leave();
  });
  const examples = [false, true].flatMap((rebuilt) => [
    [false, rebuilt, ['resign', 'leave', 'chat', 'changeMode', 'goPrivate']],
    [true, rebuilt, ['rematch', 'resign', 'kick', 'changeMode']],
  ]);
  return fc.assert(property, { seed: 1, numRuns: 16, examples, endOnFailure: true });
});

test('once the delay is over, the lobby shows a freed seat and a newcomer gets it', async () => {
  const { host, friend, players, seatLink, watchLink } = await hostedRoom(visitors, { ...ROOM, seats: 2 });
  const entry = async () => (await host.api.rooms()).rooms.find((room) => room.watchLink === watchLink);
  const { api } = await visitors.guest();
  await nextGame(players, host);
  await lose(friend, players);
  orThrow(await friend.leave());

  now += 1000 * DELAY - 1;
  expect([(await entry()).taken, (await api.join(seatLink)).noSeat.code]).toEqual([2, 'full']);
  now += 1;
  expect([(await entry()).taken, (await api.join(seatLink)).invitation.seatLink]).toEqual([1, seatLink]);
});

test('a room that everyone has left stays in the lobby for its delay', async () => {
  const { host, friend, players, watchLink } = await hostedRoom(visitors, { ...ROOM, delaySeconds: 1 });
  await nextGame(players, host);
  await lose(friend, players);
  const earliest = performance.now() + 990;
  visitors.leave();
  await until(async () => !(await host.api.rooms()).rooms.some((room) => room.watchLink === watchLink));
  expect(performance.now()).toBeGreaterThan(earliest);
});
