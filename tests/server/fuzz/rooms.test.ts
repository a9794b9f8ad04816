import { once } from 'node:events';
import { matchMaker, Protocol } from 'colyseus';
import * as fc from 'fast-check';
import { REQUESTS } from '../../../server/rooms/table-room.ts';
import { hostActionSchema } from '../../../shared/protocol/hosting.ts';
import { useMembers } from '../../support/accounts.ts';
import { dial } from '../../support/bare.ts';
import { useFolders } from '../../support/folders.ts';
import { dumperOf, fuzz, mutated, oddText } from '../../support/fuzz.ts';
import { hostedRoom } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();
const { server, members } = useMembers(() => ({ data: newFolder() }));

const ORDERS = [
  {
    action: 'configure',
    mode: 'duel',
    options: { turns: 3 },
    seats: 2,
    bestOf: 3,
    delaySeconds: 0,
    listed: true,
  },
  { action: 'addBot', skill: 'easy' },
  { action: 'start' },
  { action: 'mute', id: 'abc', on: true },
  ...['kick', 'handOver'].map((action) => ({ action, id: 'abc' })),
  ...['pause', 'lock', 'accountsOnly', 'sit'].map((action) => ({ action, on: true })),
];
/** Sample payloads for each message type. Messages that end a game or give up a seat come last. */
const samplesFor = (move) => ({
  ready: [{ game: 1, contribution: 'a'.repeat(64) }],
  input: [move],
  chat: ['Hello'],
  host: ORDERS,
  resign: [undefined],
  leave: [undefined],
});

/** Lifts a room's rate limit, which has a test of its own and would only slow these tests. */
function unlimited(roomId) {
  return Object.assign(matchMaker.getLocalRoomById(roomId), { maxMessagesPerSecond: Infinity });
}

/** The room's state and the stored rows, without the fields that change with time alone. */
async function observer(roomId) {
  const dump = await dumperOf(server.store);
  const { state } = unlimited(roomId);
  return async () => [{ ...state?.toJSON(), clock: 0, viewers: 0 }, await dump()];
}

async function fuzzRequests(tab, samples) {
  const observe = await observer(tab.room.roomId);
  for (const [type, goods] of Object.entries(samples)) {
    await fuzz(10 + 5 * goods.length, fc.oneof(...goods.map(mutated)), async (payload) => {
      if (!tab.online) return;
      const before = await observe();
      const refusal = await tab.connection.request(type, payload);
      expect(refusal?.code).not.toBe('unreachable');
      if (refusal) expect(await observe()).toEqual(before);
      // An accepted `leave` closes the socket, just after its reply.
      else if (type === 'leave') await until(() => !tab.online);
    });
  }
  expect(tab.connection.reconnects).toBe(0);
}

test('the samples cover every message and every action of a host', () => {
  expect(Object.keys(samplesFor()).sort()).toEqual(REQUESTS.toSorted());
  const actions = hostActionSchema.options.map(({ shape }) => shape.action.value);
  expect(ORDERS.map(({ action }) => action).sort()).toEqual(actions.sort());
});

test("a host's messages between games", async () => {
  const { host } = await hostedRoom(members);
  await fuzzRequests(host, samplesFor({ n: 0, from: [0, 0], to: [0, 1] }));
});

test.each([
  ['duel', { n: 0, from: [0, 0], to: [0, 1] }],
  ['race', { n: 0, from: [0, 0], to: [0, 1] }],
  ['clash', { n: 0, axis: 'row', index: 0, offset: 1 }],
])("a spectator's and a player's messages in a %s, which then verifies", async (mode, move) => {
  const { host, players, watchLink } = await members.match({ mode });
  await fuzzRequests(await members.open(watchLink, await members.guest()), {
    input: [move],
    chat: ['Hello'],
    host: [ORDERS[0]],
  });
  await fuzzRequests(
    players.find((player) => player.hasTurn),
    { input: [move, move, move] },
  );
  const { resign, leave, ...others } = samplesFor(move);
  await fuzzRequests(host, mode === 'duel' ? { ...others, leave, resign } : { resign });
  expect(await until(() => host.verdict)).toBe('verified');
});

test('intents in a brick game, which then verifies', async () => {
  const { host, friend } = await members.match({ mode: 'bricks-versus' });
  unlimited(host.room.roomId);
  await fuzz(60, mutated({ tick: 0, intents: [100, 200] }), async (payload) => {
    const timely = payload?.tick === 0 ? { ...payload, tick: host.state.view.seats[0].tick + 5 } : payload;
    expect((await host.connection.request('input', timely))?.code).not.toBe('unreachable');
  });
  await host.resign();
  expect(await until(() => friend.verdict)).toBe('verified');
});

describe('raw frames', () => {
  const packed = (text) => [0xa0 + text.length, ...Buffer.from(text)];
  const type = fc.oneof(
    fc.constantFrom('input', 'host', 'ready', 'confirm', '*'),
    oddText.map((text) => text.replace(/[^ -~]/g, '').slice(0, 31)),
  );
  const start = fc.oneof(
    fc.integer({ min: 9, max: 24 }).map((kind) => [kind]),
    type.map((name) => [Protocol.ROOM_DATA, ...packed(name)]),
    type.map((name) => [Protocol.ROOM_DATA_BYTES, ...packed(name)]),
    type.map((name) => [Protocol.ROOM_REQUEST, 1, ...packed(name)]),
    fc.constant([]),
  );
  // The second is an array that claims four billion items.
  const rest = fc.oneof(
    fc.uint8Array({ maxLength: 24 }),
    fc.constantFrom([0xdd, 255, 255, 255, 255], Array(900).fill(0x91), Array(2000).fill(0)),
  );
  const frame = fc.tuple(start, rest).map(([first, second]) => Buffer.from([...first, ...second]));

  test.each(['play', 'watch', 'queue'])('to a %s room close at most their own socket', async (kind) => {
    const { players, seatLink, watchLink } = await members.match();
    const spectator = await members.open(watchLink);
    const queue = await members.queue(await members.person(), 'race');
    const idle = players.find((player) => !player.hasTurn);
    const { api } = members.platform(idle.api.token);
    const admit = {
      play: () => api.join(seatLink),
      watch: () => api.join(watchLink),
      queue: () => api.joinQueue('duel'),
    }[kind];
    const observe = await observer(idle.room.roomId);
    const before = await observe();

    await fuzz(40, fc.tuple(frame, fc.nat(5)), async ([bytes, joined]) => {
      const { socket, frames, closed } = dial(server.url, (await admit()).reservation);
      await once(socket, 'message');
      if (joined) socket.send(Buffer.of(Protocol.JOIN_ROOM));
      socket.send(bytes);
      socket.send(Buffer.of(Protocol.PING));
      await until(
        () => socket.readyState === socket.CLOSED || frames.some(([first]) => first === Protocol.PING),
      );
      socket.close();
      await closed;
    });
    expect(await observe()).toEqual(before);
    await playMove([...players, spectator]);
    expect([...players, spectator].map(({ connection }) => connection.reconnects)).toEqual([0, 0, 0]);
    expect(queue.status.phase).toBe('waiting');
  });
});

test("a queue's messages", async () => {
  const queue = await members.queue(await members.person(), 'clash');
  const observe = await observer(queue.room.roomId);
  const before = await observe();
  await fuzz(30, mutated({ rank: 1 }), async (payload) =>
    expect((await queue.room.request('confirm', payload)).error.code).toBe('not_paired'),
  );
  expect([await observe(), queue.status.phase]).toEqual([before, 'waiting']);
});
