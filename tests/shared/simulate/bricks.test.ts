import { answerLine } from '../../../shared/simulate/answer.ts';

const layout = ['111111111111', '..2..##..2..'];
const ball = { x: 360, y: 600, vx: 0, vy: 480 };
const ask = (changes) =>
  JSON.parse(
    answerLine(
      JSON.stringify({ game: 'bricks', layout, seed: 'a', ball, paddle: 360, inputs: [], ...changes }),
    ),
  );
const still = (ticks) => Array(ticks).fill(360);

test('each input gives the state after its tick', () => {
  const answer = ask({ inputs: [360, 360, 372] });
  expect(answer.ticks[0]).toEqual({
    ball: { ...ball, y: 608 },
    paddle: { x: 360, width: 100 },
    combo: 0,
    multiplier: 1,
    score: 0,
    events: [],
  });
  expect(answer.ticks.map((tick) => tick.paddle.x)).toEqual([360, 360, 372]);
  expect(answer.layout).toEqual(layout);
});

test('events name their bricks, and the run stops when the last one breaks', () => {
  const answer = ask({
    layout: ['#...........', '......2.....'],
    ball: { ...ball, x: 390 },
    paddle: 390,
    inputs: Array(900).fill(390),
  });
  const events = answer.ticks.flatMap((tick) => tick.events).filter(({ type }) => type !== 'powerup');
  expect(events).toEqual([
    { type: 'paddle' },
    { type: 'hit', at: [1, 6] },
    { type: 'paddle' },
    { type: 'break', at: [1, 6] },
    { type: 'cleared' },
  ]);
  expect(answer.ticks.at(-1)).toMatchObject({
    score: 10,
    events: expect.arrayContaining([{ type: 'cleared' }]),
  });
  expect(answer.layout).toEqual(['#...........', '............']);
});

test('the run stops once the ball is wholly below the field', () => {
  const { ticks } = ask({ ball: { ...ball, x: 100, y: 601 }, inputs: still(100) });
  expect(ticks.at(-1)).toMatchObject({ ball: { y: 729 }, events: [{ type: 'lost' }] });
});

test('no firework takes the last bricks', () => {
  const answer = ask({ layout: ['1...........'], inputs: still(1000) });
  expect([answer.ticks.length, answer.layout]).toEqual([1000, ['1...........']]);
});

test.each([
  ['bad_board', 'Row 1', { layout: [layout[0], '11'] }],
  ['bad_request', 'layout', { layout: layout[0] }],
  ['bad_request', 'ball.x', { ball: { ...ball, x: -5 } }],
  ['bad_request', 'ball.vy', { ball: { x: 360, y: 600, vx: 0 } }],
  ['bad_request', 'brick at [0, 0]', { ball: { ...ball, x: 30, y: 80 } }],
  ['bad_request', 'inputs.1', { inputs: [360, null] }],
  ['bad_request', 'inputs', { inputs: Array(216_001).fill(1) }],
  ['bad_request', 'padle', { padle: 360 }],
])('a %s error names %s', (code, place, changes) => {
  expect(ask(changes).error).toEqual({ code, message: expect.stringContaining(place) });
});
