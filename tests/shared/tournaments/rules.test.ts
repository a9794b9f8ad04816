import { parseSettings } from '../../../shared/tournaments/schemas.ts';
import { nextRoundAt, phaseOf } from '../../../shared/tournaments/tournament.ts';
import { Evening } from './evening.ts';

function begun(players, settings) {
  const evening = new Evening(players, settings);
  evening.pair();
  return evening;
}

test('Swiss opens with the top half against the bottom half, and the bye for the last seed', () => {
  expect(new Evening(7).pair()).toEqual([
    [0, 3],
    [1, 4],
    [2, 5],
    [6, null],
  ]);
});

test('Swiss then pairs winners with winners', () => {
  const evening = begun(8);
  [0, 1, 0, 1].forEach((winner, board) => evening.play(board, winner));
  expect(evening.pair()).toEqual([
    [0, 5],
    [2, 7],
    [1, 4],
    [3, 6],
  ]);
});

test('a bracket keeps the top seeds apart, and gives them the byes', () => {
  expect(new Evening(6, { format: 'knockout' }).pair()).toEqual([
    [0, null],
    [3, 4],
    [1, null],
    [2, 5],
  ]);
});

test.each([
  ['swiss', 1, [null], 'draw', 'play'],
  ['swiss', 1, ['void', 1], 'second', 'play'],
  ['swiss', 3, [0, 0], 'first', 'play'],
  ['swiss', 3, [0, null, null], 'first', 'play'],
  ['swiss', 3, [0, 1, null], 'draw', 'play'],
  ['knockout', 1, [null, 1], 'second', 'play'],
  ['knockout', 3, [0, 1, null, null, null], 'first', 'seed'],
])('in a %s best of %i, the games %j end as %s', (format, bestOf, results, outcome, by) => {
  const evening = begun(2, { format, bestOf });
  expect(evening.play(0, ...results.slice(0, -1))).toBeUndefined();
  expect(evening.play(0, results.at(-1))).toMatchObject({ outcome, by });
});

test('a no-show sits out until they check in again', () => {
  const evening = begun(4, { rounds: 3 });
  evening.add({ type: 'forfeited', board: 0, losers: [2], by: 'no_show' });
  evening.play(1, 0);
  const pairs = evening.pair();
  expect(pairs.flat()).not.toContain(2);
  evening.play(0, 0);
  evening.order('p2', { action: 'checkIn' });
  expect(evening.pair().flat()).toContain(2);
});

test('a withdrawal forfeits a pairing in play, and leaves a decided one alone', () => {
  const evening = begun(4, { bestOf: 3 });
  evening.play(0, 0);
  evening.play(1, 0, 0);
  for (const id of ['p0', 'p1']) evening.order(id, { action: 'withdraw' });
  expect(evening.round.map(({ decision }) => decision.outcome)).toEqual(['second', 'first']);
});

test('results and forfeits are shown only after the delay, and the break starts then', () => {
  const evening = begun(4, { delaySeconds: 30, breakSeconds: 10 });
  evening.play(0, 0);
  evening.order('p1', { action: 'withdraw' });
  evening.now = 29_999;
  expect(evening.shown.rounds[0].map(({ decision }) => decision)).toEqual([undefined, undefined]);
  expect(evening.order('host', { action: 'start', round: 2 }).code).toBe('in_play');
  evening.now = 30_000;
  expect(phaseOf(evening.shown)).toBe('break');
  expect(nextRoundAt(evening.actual)).toBe(40_000);
});

test('a correction changes who goes through, until the next round is paired from it', () => {
  const evening = begun(4, { format: 'knockout' });
  const correct = (outcome) => evening.order('host', { action: 'correct', round: 1, board: 0, outcome });
  expect(correct('second').code).toBe('in_play');
  for (const board of [0, 1]) evening.play(board, 0);
  expect(correct('draw').message).toBe('outcome: a knockout pairing cannot be drawn.');
  expect(correct('second')).toBeUndefined();
  expect(evening.pair()).toEqual([[3, 1]]);
  expect(correct('first').code).toBe('depended_on');
});

test.each([
  { action: 'start', round: 1 },
  { action: 'pause', on: true },
  { action: 'remove', id: 'p1' },
  { action: 'addBots', skill: 'easy', count: 1 },
  { action: 'correct', round: 1, board: 0, outcome: 'draw' },
])('a player cannot $action', (order) => {
  expect(new Evening(2).order('p0', order).code).toBe('forbidden');
});

test('nobody enters a tournament that is full, has begun or has removed them', () => {
  const evening = new Evening(3, { maxPlayers: 3 });
  const join = (id) => evening.order(id, { action: 'join' });
  expect(join('late').message).toBe('The tournament takes 3 players, and has 3.');
  evening.order('host', { action: 'remove', id: 'p2' });
  expect(join('p2').code).toBe('kicked');
  expect(evening.order('p2', { action: 'checkIn' }).code).toBe('not_entered');
  expect(join('late')).toBeUndefined();
  expect(evening.pair()).toEqual([[0, 1]]);
  expect(evening.order('late', { action: 'checkIn' }).code).toBe('begun');
  expect(join('later').code).toBe('begun');
});

test.each([
  [{ maxPlayers: 257 }, /^maxPlayers: .*256/],
  [{ maxPlayers: 1 }, /^maxPlayers: .*2/],
  [{ bestOf: 2 }, /^bestOf: .*1\|3\|5\|7\|9/],
  [{ rounds: 4, maxPlayers: 4 }, /^rounds: at most 3/],
  [{ rounds: 2, format: 'knockout' }, /^rounds: /],
  [{ mode: 'campaign' }, /^mode: .*2 players/],
  [{ options: { turns: 51 } }, /^options\.turns: .*50/],
  [{ delaySeconds: 121 }, /^delaySeconds: .*120/],
  [{ name: 'x'.repeat(61) }, /^name: .*60/],
])('the settings %j are refused with the field and the limit', (change, message) => {
  expect(parseSettings({ name: 'Cup', format: 'swiss', mode: 'duel', ...change }).message).toMatch(message);
});

test("a tournament takes at most 40 of the server's bots", () => {
  const evening = new Evening(2);
  const add = (count) => evening.order('host', { action: 'addBots', skill: 'easy', count });
  expect(add(40)).toBeUndefined();
  expect(add(1).message).toBe("count: a tournament takes 40 of the server's bots, and has 40.");
});
