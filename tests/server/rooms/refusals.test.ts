import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { visitors } = useServer();

const CASES = [
  [
    'a swap of cells that are not neighbours',
    'not_adjacent',
    ({ mover, move }) => [mover, 'input', { ...move, from: [0, 7], to: [1, 0] }],
  ],
  ['a move out of turn', 'not_your_turn', ({ waiter, move }) => [waiter, 'input', move]],
  ['a move for another board', 'stale', ({ mover, move }) => [mover, 'input', { ...move, n: 0 }]],
  ['a repeated move', 'stale', ({ last }) => [last.player, 'input', last.move]],
  ['a malformed move', 'bad_request', ({ mover, move }) => [mover, 'input', { ...move, from: 'a1' }]],
  [
    'a move that names a seat',
    'bad_request',
    ({ waiter, mover, move }) => [waiter, 'input', { ...move, seat: mover.seat }],
  ],
  ['an empty move', 'bad_request', ({ mover }) => [mover, 'input', undefined]],
  ['an unknown message', 'bad_request', ({ mover }) => [mover, 'dance', {}]],
  [
    'a message named after a property of every object',
    'bad_request',
    ({ mover }) => [mover, 'constructor', {}],
  ],
  ['a message named *', 'bad_request', ({ mover }) => [mover, '*', {}]],
  [
    'a contribution in mid-match',
    'stale',
    ({ mover }) => [mover, 'ready', { game: 2, contribution: 'a'.repeat(64) }],
  ],
  ["a spectator's move", 'spectator', ({ spectator, move }) => [spectator, 'input', move]],
  ["a spectator's resignation", 'spectator', ({ spectator }) => [spectator, 'resign', undefined]],
];

const WAYS = {
  request: (player, type, payload) => player.connection.request(type, payload),
  send: (player, type, payload) =>
    new Promise((resolve) => {
      player.room.onMessage('refused', ({ error }) => resolve(error));
      player.room.send(type, payload);
    }),
};

describe.each(Object.keys(WAYS))('by %s', (way) => {
  test.each(CASES)(
    '%s is refused as %s, changes nothing, and leaves the player seated',
    async (_, code, choose) => {
      const { players, watchLink } = await visitors.match();
      const spectator = await visitors.open(watchLink);
      const first = players.find((player) => player.hasTurn);
      const last = { player: first, move: first.legalMove() };
      await playMove(players);
      const [mover, waiter] = players[0].hasTurn ? players : players.toReversed();
      const { view } = mover.state;

      const [sender, type, payload] = choose({ mover, waiter, spectator, last, move: mover.legalMove() });
      expect(await WAYS[way](sender, type, payload)).toMatchObject({ code, message: expect.any(String) });
      expect((await visitors.reopen(mover)).state).toMatchObject({ seq: 1, view });
      await playMove(players);
      await until(() => spectator.state.seq === 2);
      expect(sender.connection).toMatchObject({ status: 'online', reconnects: 0 });
    },
    10_000,
  );
});

test('a move before or after the match is refused with an error code', async () => {
  const move = { n: 0, from: [0, 0], to: [0, 1] };
  expect(await (await visitors.host()).host.input(move)).toMatchObject({ code: 'not_started' });
  const { host } = await visitors.match();
  await host.resign();
  expect(await host.input(move)).toMatchObject({ code: 'late' });
});

test('when both players resign at once, there is one result and one win', async () => {
  const { host, players } = await visitors.match();
  const replies = await Promise.all(players.map((player) => player.resign()));
  expect(replies.map((reply) => reply?.code).sort()).toEqual(['late', undefined]);
  expect(host.state.players.map(({ wins }) => wins).sort()).toEqual([0, 1]);
});
