import { cellsOf } from '../../../shared/match3/board.ts';
import { addCollected, collect } from '../../../shared/match3/collection.ts';
import { area, boardOf, firstStep, gridOf, play, swap, THREE } from './helpers.ts';

const SEVEN = { ...THREE, 34: 'R', 35: 'R', 43: 'R', 53: 'R' };

test.each([
  ['each tile collects 1 and scores 10', THREE, 3, 30],
  ['a multiplier doubles its colour', { ...THREE, 31: 'Rx' }, 6, 60],
  ['two multipliers in one match add up', { ...THREE, 31: 'Rx', 32: 'Rx' }, 9, 90],
  ['a wildcard is collected as the colour it matched', { ...THREE, 23: '*' }, 3, 30],
  ['seven tiles are all collected, and pay as five', SEVEN, 7, 50],
  ['a multiplier doubles the five that are paid', { ...SEVEN, 31: 'Rx' }, 14, 100],
  ['ice that stays does not count toward the five', { ...SEVEN, 31: 'R~2' }, 6, 50],
])('%s', (_, tiles, R, score) => {
  const step = firstStep(tiles);
  expect([step.collected, step.score]).toEqual([{ R }, score]);
});

test('a wildcard in two matches counts for both, and a multiplier for its own colour only', () => {
  const [step] = play('Rx R G B B/G Y * O G/Y P O G Y', swap([1, 2], [0, 2])).steps;
  expect(step.collected).toEqual({ R: 6, B: 3 });
});

test('a blast scores for every tile, except a wildcard outside a match', () => {
  const [step] = play('R- R G B Y R * P R/G B R Y P O G B Y/B Y P O G B Y P O', swap([1, 2], [0, 2])).steps;
  expect(step.collected).toEqual({ R: 5, B: 1, Y: 1, P: 1 });
  expect(step.score).toBe(80);
});

test("a step's score is multiplied by its number, up to five", () => {
  const board = boardOf('R G B/G B Y/B Y P');
  const scores = [1, 2, 5, 6, 64].map((step) => collect(board, [], cellsOf(board), step).score);
  expect(scores).toEqual([90, 180, 450, 450, 450]);
});

test('goals count what every step collected', () => {
  const steps = [{ collected: [3, 0, 1, 0, 0, 0] }, { collected: [4, 0, 0, 0, 0, 6] }];
  expect(addCollected([1, 1, 0, 0, 0, 0], steps)).toEqual([8, 1, 1, 0, 0, 6]);
});

describe('ice', () => {
  test('loses a layer in a match, stays, and is not collected', () => {
    const step = firstStep({ ...THREE, 31: 'R~2' });
    expect(step).toMatchObject({ cracked: [[3, 1]], removed: area([3, 2], [3, 3]), collected: { R: 2 } });
    expect(gridOf(step.board)[3][1]).toBe('R~1');
  });

  test('clears like any tile on its last layer', () => {
    expect(firstStep({ ...THREE, 31: 'R~1' })).toMatchObject({ cracked: [], collected: { R: 3 } });
  });

  test('loses one layer in a step, however often it is hit', () => {
    const step = firstStep({ ...THREE, 31: 'R~2', 32: 'R-', 30: 'G#' });
    expect(step.cracked).toEqual([[3, 1]]);
    expect(step.board).toContain('R~1');
  });

  test('at a crossing loses one layer, and the rainbow appears elsewhere', () => {
    const { steps } = play('G B R Y P/B Y R~2 P O/R R G G B/Y P R O G', swap([3, 4], [2, 4]));
    expect(steps[1]).toMatchObject({
      matches: [{ shape: 'T' }],
      cracked: [[2, 2]],
      created: [{ tile: '@' }],
    });
    expect(steps[1].board).toContain('R~1');
  });

  test('takes two hits from a rainbow too', () => {
    expect(firstStep({ 23: '@', 33: 'R', 66: 'R~2' }).cracked).toEqual([[6, 6]]);
  });

  test('falls like any tile', () => {
    expect(gridOf(firstStep({ ...THREE, 11: 'R~2' }).board)[2][1]).toBe('R~2');
  });
});
