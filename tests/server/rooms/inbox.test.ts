import { jest } from '@jest/globals';
import { CloseCode, Protocol } from 'colyseus';
import { pack } from 'msgpackr';
import { joinBare } from '../../support/bare.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();

let commit;

/** Simulates a server under full load, by postponing its next commit until `commit` is called. */
async function putOffCommit(player) {
  const { writes } = server.store;
  await until(() => !writes.flushing && !writes.nextCommit());
  writes.commitTimer = new Promise((resolve) => (commit = resolve)).then(
    () => (writes.commitTimer = undefined),
  );
  return server.roomOf(player).context.inbox;
}

afterEach(() => commit());

test('moves held in the inbox join the commit that other writes are waiting for', async () => {
  const matches = [await visitors.match(), await visitors.match(), await visitors.match()];
  const movers = matches.map(({ players }) => players.find((player) => player.hasTurn));
  const inbox = await putOffCommit(movers[0]);
  const { writes } = server.store;
  const commits = jest.spyOn(writes, 'commit');
  const other = writes.run(async () => {});
  const replies = movers.map((mover) => mover.input(mover.legalMove()));
  await until(() => inbox.held.length === 3);

  commit();
  expect(await Promise.all([other, ...replies])).toEqual(Array(4).fill(undefined));
  expect(movers.map(({ state }) => state.seq)).toEqual([1, 1, 1]);
  expect(commits.mock.calls.map(([group]) => group.length)).toEqual([4]);
});

test("a player's requests keep their order", async () => {
  const { players } = await visitors.match();
  const mover = players.find((player) => player.hasTurn);
  const inbox = await putOffCommit(mover);
  const replies = [mover.input(mover.legalMove()), mover.resign()];
  await until(() => inbox.held.length === 2);
  commit();
  expect(await Promise.all(replies)).toEqual([undefined, undefined]);
  expect([mover.state.seq, mover.result.reason]).toEqual([2, 'resigned']);
});

test('joining, pings and brick matches do not wait', async () => {
  const [duel, bricks] = [await visitors.match(), await visitors.match({ mode: 'bricks-versus' })];
  await putOffCommit(duel.host);
  const tab = await visitors.reopen(duel.host);
  await new Promise((resolve) => tab.room.ping(resolve));
  expect(await bricks.host.connection.request('input', 7)).toMatchObject({ code: 'bad_request' });
});

test.each([
  ['closes', (socket) => socket.close()],
  ['breaks', (socket) => socket._socket.resetAndDestroy()],
])('a request takes effect even if its socket %s before it is read', async (_, hangUp) => {
  const { host, friend } = await visitors.match();
  const { socket } = await joinBare(host);
  const inbox = await putOffCommit(host);
  socket.send(Buffer.from([Protocol.ROOM_REQUEST, 1, ...pack('resign')]));
  await until(() => inbox.held.length === 1);
  hangUp(socket);
  await until(() => server.roomOf(friend).clients.length === 2);
  commit();
  expect(await until(() => friend.result)).toMatchObject({ reason: 'resigned', winner: 1 });
});

test('a flood is cut off without waiting for the commit', async () => {
  const { host } = await visitors.match();
  const { socket, closed } = await joinBare(host);
  await putOffCommit(host);
  for (let sent = 0; sent < 600; sent++) socket.send(Buffer.from([Protocol.ROOM_DATA, ...pack('nonsense')]));
  expect(await closed).toBe(CloseCode.WITH_ERROR);
});

test('a move just before its deadline is played at once, and does not lose to the time-out', async () => {
  const { players } = await visitors.match({ options: { turnSeconds: 1 } });
  const mover = players.find((player) => player.hasTurn);
  await putOffCommit(mover);
  const reply = mover.input(mover.legalMove());
  const { pending } = server.store.writes;
  await until(() => pending.length > 0);
  expect(pending[0].job.item.entries).toMatchObject([{ seat: mover.seat }]);
  commit();
  expect(await reply).toBeUndefined();
});

test('a move that is still unread when its player leaves is played before their game pauses', async () => {
  const { host } = await visitors.host({ mode: 'campaign' });
  await until(() => host.playing);
  const { socket } = await joinBare(host);
  const room = server.roomOf(host);
  const move = host.legalMove();
  const inbox = await putOffCommit(host);
  host.connection.close();
  await until(() => room.clients.length === 1);
  socket.send(Buffer.from([Protocol.ROOM_REQUEST, 1, ...pack('input'), ...pack(move)]));
  await until(() => inbox.held.length === 1);
  socket.send(Buffer.of(Protocol.LEAVE_ROOM));
  await until(() => room.clients.length === 0);
  commit();
  const tab = await visitors.reopen(host);
  await until(() => tab.state.seq === 1);
});
