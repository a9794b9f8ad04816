import { readFileSync } from 'node:fs';
import { multiplierOf } from '../../../shared/bricks/combo.ts';
import { stepField } from '../../../shared/bricks/field.ts';
import { POWERED } from '../../../shared/bricks/layout.ts';
import { unpackMove } from '../../../shared/bricks/moves.ts';
import { powerOf, widthOf } from '../../../shared/bricks/paddle.ts';
import { startRun, stepRun } from '../../../shared/bricks/run.ts';
import {
  aimAt,
  fieldWith,
  heading,
  RULES,
  rulesWith,
  serve,
  stepUntil,
  strike,
  types,
  wait,
} from './helpers.ts';

const ROW = ['111111111129'];

describe('the combo', () => {
  test('the first break makes it 1 and scores 10', () => {
    const field = fieldWith({}, ROW);
    strike(field, 0);
    expect(field).toMatchObject({ combo: 1, score: 10 });
  });

  test('a break just inside 1.6 s adds to it, and restarts the timer', () => {
    const field = fieldWith({}, ROW);
    for (const column of [0, 1, 2]) {
      strike(field, column);
      wait(field, 94);
    }
    expect(field).toMatchObject({ combo: 3, score: 30 });
  });

  test('it is 0 after 96 ticks without a break, even if bricks are hit', () => {
    const field = fieldWith({}, ROW);
    strike(field, 0);
    wait(field, 94);
    strike(field, 10);
    expect([field.combo, types(field)]).toEqual([1, ['hit']]);
    wait(field, 1);
    expect(field.combo).toBe(0);
  });

  test('every eighth break raises the multiplier, counting itself, up to 5', () => {
    const field = fieldWith({}, ROW);
    const points = Array.from({ length: 48 }, () => {
      const before = field.score;
      Object.assign(field, { left: 12 }).bricks[0] = 1;
      strike(field, 0);
      return field.score - before;
    });
    const expected = [
      [10, 7],
      [20, 8],
      [30, 8],
      [40, 8],
      [50, 17],
    ];
    expect(points).toEqual(expected.flatMap(([each, times]) => Array(times).fill(each)));
  });

  test('a lost ball ends it, and keeps the score', () => {
    const field = fieldWith({}, ROW);
    strike(field, 0);
    expect(stepUntil(field, 'lost')).toBeLessThan(96);
    expect(field).toMatchObject({ combo: 0, score: 10 });
  });

  test('a recorded game reaches ×5 on the first level by paddle moves alone', () => {
    const { seed, moves } = JSON.parse(readFileSync('tests/fixtures/bricks-times-five.json', 'utf8'));
    const run = startRun(RULES, seed);
    for (const move of moves) stepRun(run, unpackMove(move), RULES, seed);
    expect([run.level, multiplierOf(run.combo)]).toEqual([0, 5]);
  });
});

describe('the power-up', () => {
  function powered() {
    const field = fieldWith({}, ROW);
    field.bricks[0] = field.bricks[1] = 1 + POWERED;
    strike(field, 0);
    return field;
  }
  const over = (field, ticks, read) => Array.from({ length: ticks }, () => (wait(field, 1), read(field)));

  test('a quarter of breaks start one, by the seed', () => {
    const rules = rulesWith([['111111111111']]);
    let started = 0;
    for (let game = 0; game < 400; game++) {
      const run = startRun(rules, `game ${game}`);
      serve(run, rules);
      for (let column = 0; column < 10; column++) {
        strike(run, column);
        if (types(run).includes('powerup')) started++;
      }
    }
    expect(Math.abs(started / 4000 - 0.25)).toBeLessThan(0.02);
    expect(startRun(RULES, 'a').bricks).toEqual(startRun(RULES, 'a').bricks);
    expect(startRun(RULES, 'a').bricks).not.toEqual(startRun(RULES, 'b').bricks);
  });

  test('the paddle grows to 150 over 12 ticks, and is 100 again after 2.5 s', () => {
    const field = powered();
    expect(types(field)).toEqual(['break', 'powerup']);
    const growing = Array.from({ length: 12 }, (_, tick) => 100 + (50 * (tick + 1)) / 12);
    expect(over(field, 150, widthOf)).toEqual([...growing, ...Array(137).fill(150), 100]);
  });

  test('it shows as active, and then as ending for its last 45 ticks', () => {
    const expected = [...Array(104).fill('active'), ...Array(45).fill('ending'), 'none'];
    expect(over(powered(), 150, powerOf)).toEqual(expected);
  });

  test('a second one restarts the time, and neither stacks nor grows the paddle again', () => {
    const field = powered();
    wait(field, 100);
    strike(field, 1);
    expect(over(field, 150, widthOf)).toEqual([...Array(149).fill(150), 100]);
  });

  test('the wide paddle collides at its full width', () => {
    const field = powered();
    wait(field, 12);
    Object.assign(field, { x: 425, y: 668, vy: 480 });
    stepField(field, 360);
    expect(heading(field)).toBeCloseTo(65, 9);
  });

  test('a paddle that grows against a wall is pushed off it', () => {
    const field = Object.assign(powered(), { paddle: 50 });
    wait(field, 12);
    expect(field.paddle).toBe(75);
  });

  test('a brick that is only hit keeps its power-up for the break', () => {
    const field = fieldWith({}, ROW);
    field.bricks[10] += POWERED;
    strike(field, 10);
    expect(types(field)).toEqual(['hit']);
    stepField(aimAt(field, 10), 360);
    expect(types(field)).toEqual(['break', 'powerup']);
  });
});
