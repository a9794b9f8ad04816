import { TIMING } from '../../../server/platform/services.ts';
import { hostActionSchema } from '../../../shared/protocol/hosting.ts';
import { CLOSE_CODES } from '../../../shared/protocol/messages.ts';
import { dial } from '../../support/bare.ts';
import { hostedRoom, settingsOf, idOf, lose, nextGame, restart, wins } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();
afterEach(() => expect(server.errors).toEqual([]));

const names = (player) => player.state.players.map(({ name }) => name);
const closeReason = async ({ connection }) =>
  (await until(() => connection.status === 'closed' && connection.problem)).code;
const newcomer = async (link) => visitors.open(link, await visitors.guest('Third'));

test('every host action is refused to a player and to a spectator, and changes nothing', async () => {
  const { host, friend, watchLink } = await hostedRoom(visitors, { mode: 'race', seats: 3 });
  const spectator = await visitors.open(watchLink, visitors.platform(host.api.token));
  const orders = [
    { action: 'configure', mode: 'duel' },
    { action: 'addBot', skill: 'easy' },
    { action: 'start' },
    { action: 'kick', id: idOf(host) },
    { action: 'handOver', id: idOf(friend) },
    { action: 'mute', id: idOf(host), on: true },
    ...['pause', 'lock', 'accountsOnly', 'sit'].map((action) => ({ action, on: true })),
  ];
  expect(orders).toHaveLength(hostActionSchema.options.length);
  const before = [settingsOf(host), names(host)];
  for (const order of orders) {
    expect(await friend.host(order)).toMatchObject({ code: 'not_host' });
    expect(await spectator.host(order)).toMatchObject({ code: 'spectator' });
  }
  expect([settingsOf(host), names(host)]).toEqual(before);
});

test.each([
  [{ action: 'configure', mode: 'race', seats: 9 }, 'bad_options', 'seats: race has 2 to 8'],
  [{ action: 'configure', mode: 'duel', options: { level: 100 } }, 'bad_options', 'level.*99'],
  [{ action: 'configure', mode: 'duel', delaySeconds: 121 }, 'bad_request', 'delaySeconds.*120'],
  [{ action: 'configure', mode: 'campaign' }, 'bad_options', 'taken'],
  [{ action: 'addBot', skill: 'easy' }, 'full', 'taken'],
  [{ action: 'kick', id: 'nobody' }, 'not_here', 'not in this room'],
  [{ action: 'handOver', id: 'nobody' }, 'not_here', 'not in this room'],
  [{ action: 'pause', on: true }, 'not_started', 'No game'],
  [{ action: 'crown' }, 'bad_request', 'action'],
])("the host's %j is refused as %s", async (order, code, cause) => {
  const { host } = await hostedRoom(visitors);
  expect(await host.host(order)).toEqual({ code, message: expect.stringMatching(cause) });
});

test('a hosted game starts when the host says so and all are ready, with fewer players than seats', async () => {
  const { host, seatLink } = await visitors.host({ mode: 'race', seats: 4, hosted: true });
  await host.ready();
  expect(await host.host({ action: 'start' })).toMatchObject({ message: 'This game needs 2 players.' });
  const friend = await newcomer(seatLink);
  expect(await host.host({ action: 'start' })).toMatchObject({ code: 'not_ready' });
  await friend.ready();
  await host.host({ action: 'addBot', skill: 'easy' });
  expect(host.state.matchId).toBe('');
  expect(await host.host({ action: 'start' })).toBeUndefined();
  expect([host.state.view.seats.length, names(host)]).toEqual([3, ['Host', 'Third', 'Easy', '']]);

  for (const order of [
    { action: 'start' },
    { action: 'configure', mode: 'duel' },
    { action: 'sit', on: false },
  ])
    expect(await host.host(order)).toMatchObject({ code: 'in_play' });
  expect(await friend.leave()).toMatchObject({ code: 'in_play' });
  expect((await newcomer(seatLink)).connection.admission.noSeat.code).toBe('in_play');
});

test('a best of three keeps its score through a restart and a change of level, and then waits for the host', async () => {
  const { host, friend, players } = await hostedRoom(visitors, { bestOf: 3 });
  await nextGame(players, host);
  await lose(friend, players);
  await restart(server, players);
  expect(wins(host)).toEqual([1, 0]);
  await nextGame(players);
  await lose(host, players);
  await host.host({ action: 'configure', mode: 'duel', bestOf: 3, options: { level: 5 } });
  await until(() => friend.state.matchId === '');
  await nextGame(players, host);
  await lose(friend, players);
  expect(wins(friend)).toEqual([2, 1]);

  await Promise.all(players.map((player) => player.ready()));
  expect(host.state.game).toBe(3);
  await host.host({ action: 'start' });
  expect([host.state.game, wins(host)]).toEqual([4, [0, 0]]);
});

test('a spare seat stays closed until the series is decided', async () => {
  const { host, friend, players, seatLink } = await hostedRoom(visitors, {
    mode: 'race',
    seats: 3,
    bestOf: 3,
  });
  await nextGame(players, host);
  await lose(friend, players);
  const outsider = await newcomer(seatLink);
  expect([outsider.connection.admission.noSeat?.code, wins(host)]).toEqual(['in_play', [1, 0, 0]]);
  await nextGame(players);
  await lose(friend, players);
  expect((await visitors.reopen(outsider)).seat).toBe(2);
});

test('bots of one skill are numbered, and a freed name is used again', async () => {
  const { host } = await visitors.host({
    mode: 'race',
    seats: 5,
    hosted: true,
    bots: ['medium', 'easy', 'medium'],
  });
  await host.host({ action: 'addBot', skill: 'medium' });
  expect(names(host)).toEqual(['Host', 'Medium 3', 'Medium', 'Easy', 'Medium 2']);
  await host.host({ action: 'kick', id: host.state.players[4].id });
  await host.host({ action: 'addBot', skill: 'medium' });
  expect(names(host).at(-1)).toBe('Medium 2');
});

test("a host's backlog of requests is bounded, and other players' requests still succeed", async () => {
  const { host, friend } = await hostedRoom(visitors);
  const { liveTable } = server.roomOf(host);
  const lock = (on) =>
    liveTable.handle({ id: idOf(host) }, { type: 'host', payload: { action: 'lock', on } });
  const flood = Array.from({ length: 300 }, (_, index) => lock(index % 2 === 0));
  expect(await flood.at(-1)).toMatchObject({ code: 'rate_limited' });
  expect(await friend.ready()).toBeUndefined();
  await Promise.all(flood);
  expect(await host.host({ action: 'lock', on: false })).toBeUndefined();
});

test('players and spectators follow a change of mode, which resets who is ready and clears the score', async () => {
  const { host, friend, players, watchLink } = await hostedRoom(visitors);
  const spectator = await visitors.open(watchLink);
  await nextGame(players, host);
  await lose(friend, players);
  await friend.ready();
  expect(await host.host({ action: 'configure', mode: 'clash' })).toBeUndefined();
  await until(() => [...players, spectator].every((tab) => tab.online && tab.state.mode === 'clash'));
  expect([host.state.players[1].ready, wins(host)]).toEqual([false, [0, 0]]);
  await nextGame(players, host);
  await playMove([...players, spectator]);
  expect(spectator.state.view).toEqual(host.state.view);
});

test('a room that is rebuilt learns how many are watching', async () => {
  const { host, watchLink } = await visitors.host({ hosted: true });
  await visitors.open(watchLink);
  await until(() => host.state.viewers === 1);
  await server.roomOf(host).disconnect();
  await until(() => host.connection.reconnects === 1 && host.state.viewers === 1, 5000);
});

test('a kick between games closes every tab of the player, frees the seat and bars their return', async () => {
  const { host, friend, seatLink } = await hostedRoom(visitors);
  const tab = await visitors.reopen(friend);
  const { reservation } = await friend.api.join(seatLink);
  expect(await host.host({ action: 'kick', id: idOf(friend) })).toBeUndefined();
  expect([await closeReason(friend), await closeReason(tab)]).toEqual(['kicked', 'kicked']);
  expect(await closeReason(await visitors.reopen(friend))).toBe('kicked');
  expect(await dial(server.url, reservation).closed).toBe(CLOSE_CODES.kicked);
  expect((await newcomer(seatLink)).seat).toBe(1);
});

test('a kick in mid-game resigns the player, and the next game is played without them', async () => {
  const { host, friend, players } = await hostedRoom(visitors, { mode: 'race', seats: 4 });
  for (const skill of ['easy', 'hard']) await host.host({ action: 'addBot', skill });
  await nextGame(players, host);
  await host.host({ action: 'kick', id: idOf(friend) });
  expect(await closeReason(friend)).toBe('kicked');
  expect(host.state.view.seats.map(({ out }) => out)).toEqual([false, true, false, false]);
  await host.host({ action: 'kick', id: host.state.players[2].id });
  await lose(host, [host]);
  expect(host.result.winner).toBe(3);
  await nextGame([host], host);
  expect(names(host)).toEqual(['Host', 'Hard', '', '']);
});

test('a locked room seats nobody new, and its members still return', async () => {
  const { host, friend, seatLink } = await hostedRoom(visitors, { mode: 'race', seats: 3 });
  await host.host({ action: 'lock', on: true });
  const outsider = await newcomer(seatLink);
  expect(outsider.connection.admission).toMatchObject({ noSeat: { code: 'locked' } });
  expect(outsider.connection.admission.invitation).toBeUndefined();
  friend.connection.close();
  expect((await visitors.reopen(friend)).seat).toBe(1);
  await host.host({ action: 'lock', on: false });
  expect((await visitors.reopen(outsider)).seat).toBe(2);
});

test('a room for accounts only lets a guest watch, and seats them once they have an account', async () => {
  const { host, seatLink } = await visitors.host({ hosted: true });
  await host.host({ action: 'accountsOnly', on: true });
  const guest = await newcomer(seatLink);
  expect([guest.seat, guest.connection.admission.noSeat.code]).toEqual([undefined, 'accounts_only']);
  await server.store.writes.run((db) =>
    db.updateTable('players').set({ login: 'member' }).where('id', '=', idOf(guest)).execute(),
  );
  expect((await visitors.reopen(guest)).seat).toBe(1);
});

test("a host who hands over keeps the seat and loses the host's powers", async () => {
  const { host, friend } = await hostedRoom(visitors);
  await host.host({ action: 'handOver', id: idOf(friend) });
  expect(await host.host({ action: 'lock', on: true })).toMatchObject({ code: 'not_host' });
  expect(await friend.host({ action: 'lock', on: true })).toBeUndefined();
  expect([host.seat, host.isHost, friend.isHost]).toEqual([0, false, true]);
});

test('a host who leaves is answered, and a person takes over, never a bot', async () => {
  const { host, seatLink } = await visitors.host({ mode: 'race', seats: 3, hosted: true });
  const { token } = await host.api.createGuest({ name: 'Program', bot: true });
  await visitors.open(seatLink, visitors.platform(token));
  const person = await newcomer(seatLink);
  await host.ready();
  expect(await host.leave()).toBeUndefined();
  expect(await closeReason(host)).toBe('left');
  await until(() => person.isHost, 3000);
  expect(names(person)).toEqual(['', 'Program', 'Third']);
  expect((await visitors.reopen(host)).state.players[0]).toMatchObject({ name: 'Host', ready: false });
});

test('a host who stays away is replaced, and keeps the seat', async () => {
  const { host, friend } = await hostedRoom(visitors);
  server.timing.hostAwayMs = 50;
  host.connection.close();
  await until(() => friend.isHost).finally(() => (server.timing.hostAwayMs = TIMING.hostAwayMs));
  expect(await visitors.reopen(host)).toMatchObject({ seat: 0, isHost: false });
});

test('a host without a seat runs the games and cannot play in them', async () => {
  const { host, friend } = await hostedRoom(visitors, { mode: 'race', seats: 3 });
  await host.host({ action: 'sit', on: false });
  for (const skill of ['easy', 'easy']) await host.host({ action: 'addBot', skill });
  expect(await host.host({ action: 'sit', on: true })).toMatchObject({ code: 'full' });
  await nextGame([friend], host);
  expect(await visitors.reopen(host)).toMatchObject({ seat: undefined, isHost: true });
  expect(await host.resign()).toMatchObject({ code: 'spectator' });

  for (const { id } of host.state.players.slice(1)) await host.host({ action: 'kick', id });
  expect(host.result.winner).toBe(0);
  expect(await host.host({ action: 'start' })).toMatchObject({ message: 'This game needs 2 players.' });
});

test("the host's pause stops the clock and the moves, through a restart too", async () => {
  const { host, players } = await hostedRoom(visitors);
  await nextGame(players, host);
  await host.host({ action: 'pause', on: true });
  await restart(server, players);
  await until(() => players.every(({ state }) => state.paused === 'host'));
  const mover = players.find((player) => player.hasTurn);
  expect(await mover.input(mover.legalMove())).toMatchObject({ code: 'paused' });
  expect(mover.connection.clock.running).toBe(false);
  await host.host({ action: 'pause', on: false });
  await playMove(players);
});
