import { once } from 'node:events';
import { Protocol } from 'colyseus';
import { MAX_MESSAGE_BYTES } from '../../../server/platform/rate-limits.ts';
import { MAX_MESSAGES_PER_SECOND } from '../../../server/rooms/internals/incoming.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { Random } from '../../../shared/game/random.ts';
import { deriveSeed } from '../../../shared/game/seed.ts';
import { dial, joinBare } from '../../support/bare.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();

/** Resolves once the server has handled the frame, which it shows by answering a later ping or closing the socket. */
async function deliver({ socket, closed }, frame) {
  socket.send(Buffer.from(frame));
  socket.ping();
  await Promise.race([once(socket, 'pong'), closed]);
}

test('a reader that stalls gets every patch and reply as it was sent', async () => {
  const { host, friend, players } = await visitors.match();
  const stalled = await visitors.reopen(host);
  const connection = server.roomOf(host).clients.get(stalled.room.sessionId).ref._socket;
  // A corked socket keeps its buffers, as a socket with a slow reader does.
  connection.cork();
  const replies = [stalled.input('nonsense'), stalled.input({ ...host.legalMove(), n: 99 })];
  for (let move = 0; move < 5; move++) await playMove(players);
  connection.uncork();
  expect((await Promise.all(replies)).map(({ code }) => code)).toEqual(['bad_request', 'stale']);
  await stalled.input('nonsense');
  const views = (player) => [1, 2, 3, 4, 5].map((n) => player.shown.find(({ seq }) => seq === n)?.view);
  expect(views(stalled)).toEqual(views(friend));
});

test('a reader that is far behind is dropped, and joins again for the current state', async () => {
  const { host, players } = await visitors.match();
  const stalled = await visitors.reopen(host);
  const socket = server.roomOf(host).clients.get(stalled.room.sessionId).ref;
  socket._socket.cork();
  socket.send(Buffer.alloc(300_000));
  await playMove(players);
  await until(() => stalled.connection.reconnects === 1, 3000);
  expect(stalled.state.view).toEqual(host.state.view);
});

test('a reader that keeps up is not dropped for one burst that is larger than the socket takes at once', async () => {
  const { host } = await visitors.match();
  const { frames } = await joinBare(host);
  const client = server.roomOf(host).clients.at(-1);
  const burst = 16_000_000;
  client.raw(Buffer.alloc(burst));
  await until(() => frames.some(({ length }) => length === burst));
});

test('neither a room id nor a used reservation grants access', async () => {
  const { host } = await visitors.match();
  const { reservation } = host.connection.admission;
  for (const sessionId of ['guess', '__proto__', 'constructor', reservation.sessionId]) {
    const { frames, closed } = dial(server.url, { ...reservation, sessionId });
    await closed;
    expect(frames.map(([code]) => code)).toEqual([Protocol.ERROR]);
  }
  expect(server.roomOf(host).clients).toHaveLength(2);
});

test('a frame past the size limit closes only its own socket', async () => {
  const { host, players } = await visitors.match();
  const { socket, closed } = await joinBare(host);
  socket.send(Buffer.alloc(MAX_MESSAGE_BYTES + 1));
  expect(await closed).toBe(1009);
  await playMove(players);
});

test('a flood of messages closes the socket, and the player keeps the seat', async () => {
  const { host, players } = await visitors.match();
  const { room } = host;
  for (let sent = 0; sent < 3 * MAX_MESSAGES_PER_SECOND; sent++) room.ping(() => {});
  await until(() => host.connection.reconnects === 1);
  await playMove(players);
  expect(host.seat).toBe(0);
});

test('garbage, deep nesting and false lengths in frames harm no room', async () => {
  const { host, players } = await visitors.match();
  const random = new Random('garbage', 'frames');
  const noise = () => Array.from({ length: random.below(40) }, () => random.below(256));
  const input = [0xa5, ...Buffer.from('input')];
  const repeat = (bytes) =>
    Array(Math.floor(1000 / bytes.length))
      .fill(bytes)
      .flat();
  const bodies = [
    repeat([0x91]),
    repeat([0xdd, 0x01, 0xff, 0xff, 0xff]),
    repeat([0xdc, 0xff, 0xff]),
    ...[0xc6, 0xc9, 0xdb, 0xdd, 0xdf].map((kind) => [kind, 0xff, 0xff, 0xff, 0xff]),
    ...Array.from({ length: 25 }, noise),
  ];
  const starts = [[Protocol.ROOM_DATA], [Protocol.ROOM_REQUEST, 1], [Protocol.ROOM_DATA_BYTES]];
  const frames = [
    [],
    ...Array.from({ length: 32 }, (_, code) => [code, ...noise()]),
    ...starts.flatMap((start) =>
      bodies.flatMap((body) => [
        [...start, ...body],
        [...start, ...input, ...body],
      ]),
    ),
  ];
  const memory = process.resourceUsage().maxRSS;
  for (const frame of frames) {
    const line = await joinBare(host);
    await deliver(line, frame);
    line.socket.close();
    await line.closed;
  }
  expect(process.resourceUsage().maxRSS - memory).toBeLessThan(200 * 1024);
  await playMove(players);
  expect(players.map(({ state, connection }) => [state.seq, connection.reconnects])).toEqual([
    [1, 0],
    [1, 0],
  ]);
});

test.each(['a message handler', 'the rules'])(
  'a throw in %s ends only that room, and its players rejoin',
  async (place) => {
    const [faulty, other] = [await visitors.match(), await visitors.match()];
    await playMove(faulty.players);
    const room = server.roomOf(faulty.host);
    // A client is in the middle of joining when the fault happens.
    await faulty.host.api.join(faulty.seatLink);
    const fault = () => {
      throw new Error(`A fault in ${place}`);
    };
    if (place === 'the rules') room.liveTable.liveMatch.match.apply = fault;
    else room.liveTable.handle = fault;
    expect(await faulty.host.resign()).toMatchObject({
      code: expect.stringMatching(/^un(available|reachable)$/),
    });

    await until(
      () => faulty.players.every((player) => player.connection.reconnects === 1 && player.playing),
      5000,
    );
    await playMove(faulty.players);
    await playMove(other.players);
    expect([faulty.host.state.seq, other.host.connection.reconnects]).toEqual([2, 0]);
    expect(server.errors.at(-1).err.message).toContain(place);
  },
);

test('no secret, seed, contribution or future tile is sent or served during a match', async () => {
  const { host, players, watchLink } = await visitors.match({ listed: true });
  const lines = [await joinBare(host), await joinBare(host, watchLink)];
  const { matchId } = host.state;
  const sent = () => Buffer.concat(lines.flatMap(({ frames }) => frames)).toString('latin1');
  for (let move = 0; move < 4; move++) {
    const before = sent();
    await playMove(players);
    await until(() => sent().includes(host.state.view.board));
    expect(before).not.toContain(host.state.view.board);
  }

  const paths = [
    '/healthz',
    '/api/matches',
    '/api/matches?status=finished',
    `/api/matches/${matchId}/replay`,
    `/replay/${matchId}`,
  ];
  const served = await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).text()));
  const everything = sent() + served.join() + JSON.stringify(host.connection.admission);
  const { secret, contributions } = (await loadMatch(server.store.queries, matchId)).recording.header;
  for (const hidden of [secret, deriveSeed(secret, contributions), ...contributions]) {
    for (const form of ['hex', 'latin1', 'base64url'])
      expect(everything).not.toContain(Buffer.from(hidden, 'hex').toString(form));
  }
  // Future tiles can be computed only from a secret, so the only long random value sent must be the next commitment.
  expect(new Set(sent().match(/[0-9a-f]{64}/g))).toEqual(new Set([host.state.nextCommitment]));
  for (const { socket } of lines) socket.close();
});
