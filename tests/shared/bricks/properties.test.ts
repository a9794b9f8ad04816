import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { makePilot } from '../../../shared/bots/bricks.ts';
import { isLost, stepField } from '../../../shared/bricks/field.ts';
import { parseLayout } from '../../../shared/bricks/layout.ts';
import { LEVELS } from '../../../shared/bricks/levels.ts';
import { movesSchema, moveToward, packMove, unpackMove } from '../../../shared/bricks/moves.ts';
import { widthOf } from '../../../shared/bricks/paddle.ts';
import { isOver, startRun, stepRun } from '../../../shared/bricks/run.ts';
import { makeSnapshot, restoreRun } from '../../../shared/bricks/snapshot.ts';
import { Random } from '../../../shared/game/random.ts';
import { fieldWith, RULES, speed, types } from './helpers.ts';

const row = fc.string({ unit: fc.constantFrom(...'.....1129#'), minLength: 12, maxLength: 12 });
const layout = fc.oneof(
  fc.constantFrom(...LEVELS.map((level) => level.layout)),
  fc.array(row, { minLength: 1, maxLength: 14, size: 'max' }).filter((rows) => !parseLayout(rows).code),
);
const velocity = fc.oneof(
  fc.integer({ min: -900, max: 900 }),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
/** Multiples of 4 put balls exactly on seams and corners. */
const x = fc.integer({ min: 2, max: 178 }).map((step) => 4 * step);
const ball = fc.record({ x, y: fc.integer({ min: 420, max: 660 }), vx: velocity, vy: velocity });

const gapTo = ({ x, y }, left, top, width, height) =>
  Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));

function faultOf(field) {
  const least = 8 - 1e-6;
  const width = widthOf(field);
  if (!(Math.min(field.x, 720 - field.x, field.y) >= least)) return 'in a wall';
  if (gapTo(field, field.paddle - width / 2, 680, width, 12) < least) return 'in the paddle';
  const inBrick = (brick, cell) =>
    brick > 0 && gapTo(field, 60 * (cell % 12), 72 + 24 * Math.floor(cell / 12), 60, 24) < least;
  if (field.y < 420 && field.bricks.some(inBrick)) return 'in a brick';
  if (!(speed(field) > 480 - 1e-6 && speed(field) < 840 + 1e-6)) return 'out of the speed range';
  if (Math.abs(field.vy) / speed(field) < Math.sin(Math.PI / 12) - 1e-6) return 'too flat';
  return undefined;
}

/** Plays with a paddle that moves at random near the ball, so that the ball often hits one of its ends. */
function playWildly(rows, start, seed, visit) {
  const field = fieldWith(start, rows);
  const random = new Random(String(seed), 'paddle');
  for (let tick = 0; tick < 1500 && field.left > 0 && !isLost(field); tick++) {
    if (tick % 400 === 399) field.powerTicks = 150;
    stepField(field, field.x + random.below(181) - 90);
    visit(field);
  }
}

test('the ball is never inside a brick, the paddle or a wall, and its speed stays in range', async () => {
  const property = fc.property(layout, ball, fc.nat(), (rows, start, seed) =>
    playWildly(rows, start, seed, (field) => {
      const fault = faultOf(field);
      if (fault) throw new Error(`The ball is ${fault} at ${field.x}, ${field.y}.`);
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a returned ball always comes back down, unless it clears the level', async () => {
  const property = fc.property(layout, x, fc.integer({ min: -57, max: 57 }), (rows, x, offset) => {
    const field = fieldWith({ x, y: 660, vy: 700 }, rows, x + offset);
    let ticks = 0;
    while (field.vy > 0 && !isLost(field)) stepField(field, field.paddle);
    while (field.left > 0 && !(field.vy > 0 && field.y > 650) && ++ticks < 20_000) stepField(field, 360);
    expect(ticks).toBeLessThan(20_000);
  });
  await fc.assert(property, { seed: 2, numRuns: 200 });
});

function playOut(skill, seed, rules, visit = () => {}) {
  const run = startRun(rules, seed);
  const pilot = makePilot(skill, new Random(seed, 'bot'));
  while (!isOver(run, rules)) {
    const move = moveToward(run, pilot(run));
    stepRun(run, move, rules, seed);
    visit(run, move);
  }
  return run;
}

test('a good player gets through every level with all mechanics at work, and little time on the last bricks', () => {
  const seen = new Set();
  let lastBrickTicks = 0;
  const run = playOut('hard', 'long', { ...RULES, seconds: 1200, lives: 0 }, (run) => {
    for (const type of types(run)) seen.add(type);
    if (run.left <= 10) lastBrickTicks++;
  });
  expect(run.level).toBeGreaterThanOrEqual(LEVELS.length);
  expect([...seen]).toEqual(
    expect.arrayContaining(['wall', 'paddle', 'hit', 'break', 'powerup', 'firework']),
  );
  expect(lastBrickTicks / run.tick).toBeLessThan(0.1);
});

test('better bots score more', () => {
  const [easy, medium, hard] = ['easy', 'medium', 'hard'].map((skill) =>
    ['a', 'b', 'c', 'd'].reduce(
      (sum, seed) => sum + playOut(skill, seed, { ...RULES, seconds: 120 }).score,
      0,
    ),
  );
  expect(medium).toBeGreaterThan(easy);
  expect(hard).toBeGreaterThan(medium);
});

test('a copy that is restored from a snapshot on every tick stays equal to the original', () => {
  const rules = { ...RULES, seconds: 60 };
  let twin = startRun(rules, 'twin');
  const run = playOut('hard', 'twin', rules, (_, move) => {
    twin = restoreRun(JSON.parse(JSON.stringify(makeSnapshot(twin))));
    stepRun(twin, move, rules, 'twin');
  });
  expect(run.level).toBeGreaterThan(0);
  expect(twin).toEqual(run);
});

test('each move is one character that JSON needs no escape for, and no other character is a move', () => {
  const moves = Array.from({ length: 61 }, (_, index) => index - 30);
  const symbols = moves.map(packMove);
  expect(symbols.map(unpackMove)).toEqual(moves);
  expect(JSON.stringify(symbols.join(''))).toHaveLength(63);
  const accepted = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
  expect(accepted.filter((symbol) => movesSchema.safeParse(symbol).success)).toEqual(symbols.toSorted());
});

test('the rules use no arithmetic that differs between JavaScript engines', () => {
  const source = readdirSync('shared/bricks').map((file) => readFileSync(`shared/bricks/${file}`, 'utf8'));
  const code = source.join('').replace(/\/\*\*.*?\*\//gs, '');
  const exact = ['PI', 'abs', 'floor', 'max', 'min', 'round', 'sign', 'sqrt'];
  expect([...new Set(code.match(/(?<=Math\.)\w+|\*\*/g))].sort()).toEqual(exact);
});
