import { TOUCH_MS } from '../../../server/tables/table-service.ts';
import { loadTable } from '../../../server/tables/table-store.ts';
import { playMove, playToEnd } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();
const SHORT = { options: { turns: 2 } };

test('a friend who opens the link takes the free seat, and both play to a verified result', async () => {
  const { host, friend, players } = await visitors.match(SHORT);
  expect([host.seat, friend.seat]).toEqual([0, 1]);
  expect(friend.state.players.map(({ name }) => name)).toEqual(['Host', 'Friend']);
  await playToEnd(players);
  expect(host.result.reason).toBe('score');
  expect(friend.result).toEqual(host.result);
  expect([host.verdict, friend.verdict]).toEqual(['verified', 'verified']);
});

test('when several people race for the last seat, one gets it and the rest watch', async () => {
  const { seatLink } = await visitors.host();
  const guests = await Promise.all([1, 2, 3].map(() => visitors.guest()));
  const tabs = await Promise.all(guests.map((guest) => visitors.open(seatLink, guest)));
  expect(tabs.map((tab) => tab.seat).sort()).toEqual([1, undefined, undefined]);
});

test('the watch link gives no seat and no seat link, even while a seat is free', async () => {
  const { watchLink } = await visitors.host();
  const spectator = await visitors.open(watchLink, await visitors.guest());
  expect(spectator.seat).toBeUndefined();
  expect(spectator.connection.admission).not.toHaveProperty('invitation');
  expect(spectator.state.players[1].name).toBe('');
});

test("a late spectator's first state is the players' own, and the players see a viewer", async () => {
  const { host, players, seatLink } = await visitors.match();
  for (let move = 0; move < 3; move++) await playMove(players);
  const spectator = await visitors.open(seatLink, await visitors.guest());
  const { view, seq, matchId, settings } = host.state;
  expect(spectator.shown[0]).toMatchObject({
    view,
    seq,
    matchId,
    settings,
    players: host.state.players,
    paused: '',
  });
  await until(() => host.state.viewers === 1);
});

test('a rematch needs both players, keeps the series score and takes the spectators along', async () => {
  const { host, friend, players, watchLink } = await visitors.match();
  const spectator = await visitors.open(watchLink);
  for (const game of [1, 2]) {
    await playMove(players);
    await until(() => spectator.state.game === game && spectator.state.seq === 1);
    expect(spectator.state.view).toEqual(host.state.view);
    await friend.resign();
    await until(() => spectator.verdict && host.verdict);
    expect([host.verdict, spectator.verdict]).toEqual(['verified', 'consistent']);
    expect(spectator.state.players.map(({ wins }) => wins)).toEqual([game, 0]);
    await host.ready();
    expect(host.state.game).toBe(game);
    await friend.ready();
    await until(() => host.state.game === game + 1);
  }
});

test("the server's bot is labelled as one, and takes its turns", async () => {
  const { host } = await visitors.host({ bots: ['hard'], options: { turns: 1 } });
  await until(() => host.playing);
  expect(host.state.players[1]).toMatchObject({ name: 'Hard', bot: true });
  while (await until(() => host.result || host.hasTurn).then(() => !host.result)) await playMove([host]);
  expect(host.result.scores[1]).toBeGreaterThan(0);
  expect(await until(() => host.verdict)).toBe('verified');
});

test('a refresh keeps the seat, the board and the seed commitment', async () => {
  const { host, friend, players } = await visitors.match(SHORT);
  await playMove(players);
  host.connection.close();
  const refreshed = await visitors.reopen(host);
  expect([refreshed.seat, refreshed.state.view]).toEqual([0, friend.state.view]);
  await playToEnd([refreshed, friend]);
  expect(refreshed.verdict).toBe('verified');
});

test('a second tab shares the seat, and the late close of the first leaves it connected', async () => {
  const { host, friend } = await visitors.match();
  const second = await visitors.reopen(host);
  await playMove([second, host, friend]);
  host.connection.close();
  await until(() => server.roomOf(friend).clients.length === 2);
  await playMove([second, friend]);
  expect(friend.shown.every((state) => state.players[0].connected)).toBe(true);
});

test('a fifth tab disconnects the oldest, which does not reconnect', async () => {
  const { host } = await visitors.match();
  for (let tab = 0; tab < 4; tab++) await visitors.reopen(host);
  await until(() => host.connection.status === 'closed');
  expect(host.connection.problem.code).toBe('replaced');
});

test('a host who is away when the friend arrives keeps the seat, and the match waits', async () => {
  const { host, seatLink } = await visitors.host();
  host.connection.close();
  await until(() => !server.roomOf(host));
  const friend = await visitors.open(seatLink, await visitors.guest());
  await until(() => friend.state.players[1].ready);
  expect(friend.state).toMatchObject({ matchId: '', players: [{ name: 'Host', connected: false }, {}] });
  const back = await visitors.reopen(host);
  await until(() => back.playing);
  await back.resign();
  expect([back.seat, await until(() => back.verdict)]).toEqual([0, 'verified']);
});

test('a client closes a socket that has gone silent, and joins again', async () => {
  const { host, friend, seatLink } = await visitors.match();
  host.connection.close();
  await until(() => server.roomOf(friend).clients.length === 1);
  const platform = visitors.platform(host.api.token);
  const hasty = await visitors.open(seatLink, {
    ...platform,
    after: (ms, call) => platform.after(ms / 10, call),
  });
  const socket = server.roomOf(friend).clients.get(hasty.room.sessionId).ref;
  socket.pause();
  await until(() => hasty.connection.reconnects > 0);
  socket.terminate();
  await playMove([hasty, friend]);
  expect(hasty.seat).toBe(0);
});

test('a player who joins while the room is being disposed gets a working room', async () => {
  const { host, seatLink } = await visitors.host();
  const room = server.roomOf(host);
  // An unused reservation keeps Colyseus from finishing the disposal.
  await host.api.join(seatLink);
  void room.disconnect();
  const friend = await visitors.open(seatLink, await visitors.guest());
  await until(() => friend.playing);
  await playMove([host, friend]);
  expect(server.roomOf(friend).roomId).not.toBe(room.roomId);
});

test('links expire once an empty table has waited long enough, unless its match is live', async () => {
  const [idle, live] = [await visitors.host(), await visitors.match()];
  visitors.leave();
  await until(() => !server.roomOf(idle.host));
  const touched_at = Date.now() - server.timing.tableWaitMs - TOUCH_MS - 1;
  await server.store.writes.run((db) => db.updateTable('tables').set({ touched_at }).execute());
  for (const link of [idle.seatLink, idle.watchLink])
    expect(await idle.host.api.join(link)).toMatchObject({ code: 'expired' });
  expect(await live.host.api.join(live.seatLink)).toHaveProperty('invitation');
});

test("a room's periodic timer keeps its table from expiring", async () => {
  const { host } = await visitors.host();
  const room = server.roomOf(host);
  const touchedAt = async () => (await loadTable(server.store.queries, room.tableId)).touchedAt;
  const before = await touchedAt();
  expect(room.patchRate).toBe(TOUCH_MS);
  room.patchRate = 10;
  await until(async () => (await touchedAt()) > before);
});

test('a link that was capitalised still works, and an unknown one closes with its cause', async () => {
  const { watchLink } = await visitors.host();
  expect((await visitors.open(watchLink.toUpperCase())).online).toBe(true);
  expect((await visitors.open('nosuchlink')).connection.problem.code).toBe('not_found');
});
