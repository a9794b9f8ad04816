import { positionOf } from '../../../shared/match3/board.ts';
import { survivesHit } from '../../../shared/match3/collection.ts';
import { createSpecials } from '../../../shared/match3/creation.ts';
import { findMatches } from '../../../shared/match3/detection.ts';
import { boardOf, DROP, firstStep, gridOf, play, swap, THREE } from './helpers.ts';

const FOUR = { ...THREE, 34: 'R' };

test('three in a line make no special', () => {
  expect(firstStep(THREE).created).toEqual([]);
});

test.each([
  ['four in a row make a row whirl', FOUR, 'R-', 4],
  ['five in a line make a lantern', { ...FOUR, 35: 'R' }, 'R#', 5],
  ['an L makes a rainbow', { ...THREE, 43: 'R', 53: 'R' }, '@', 5],
  ['a T makes a rainbow', { 23: 'R', 32: 'R', 34: 'R', 43: 'R', 53: 'R' }, '@', 5],
  ['a crossing outranks five in a line', { ...FOUR, 35: 'R', 43: 'R', 53: 'R' }, '@', 7],
])('%s at the moved tile, and that cell is collected too', (_, tiles, tile, count) => {
  const { created, collected } = firstStep(tiles);
  expect(created).toEqual([{ at: [3, 3], tile }]);
  expect(collected).toEqual({ R: count });
});

test('four in a column make a column whirl, which then falls', () => {
  const step = firstStep({ 13: 'R', 23: 'R', 43: 'R', 32: 'R' }, swap([3, 2], [3, 3]));
  expect(step.created).toEqual([{ at: [3, 3], tile: 'R|' }]);
  expect(gridOf(step.board)[4][3]).toBe('R|');
});

test('a line that misses `to` makes its special at `from`', () => {
  expect(firstStep(FOUR, swap(DROP.to, DROP.from)).created).toEqual([{ at: [3, 3], tile: 'R-' }]);
});

test('a whirl has the colour of its match when a wildcard was moved', () => {
  expect(firstStep({ ...FOUR, 23: '*' }).created).toEqual([{ at: [3, 3], tile: 'R-' }]);
});

test('a line in a later step makes its special at cell floor(length / 2)', () => {
  const { steps } = play('B R R O Y/G G B R R/Y P G O B', swap([2, 2], [1, 2]));
  expect(steps[1].created).toContainEqual({ at: [1, 3], tile: 'R-' });
});

/** Where a step on this board would put its specials, if it removed every matched tile but ice. */
function specialCells(text) {
  const board = boardOf(text);
  const found = findMatches(board);
  const removed = found.flatMap(({ cells }) => cells).filter((cell) => !survivesHit(board.tiles[cell]));
  return createSpecials(found, removed, undefined).map(({ cell }) => positionOf(cell));
}

test.each([
  ['a plus makes its rainbow at the crossing', 'G R B/R R R/B R Y', [[1, 1]]],
  ['a match with two crossings makes one rainbow, at the first', 'R G R/R B R/R R R', [[2, 0]]],
  ['ice in its cell moves the special to the first removed cell', 'G R~2 B/R R~2 R/B R Y', [[1, 0]]],
  [
    'a cell that an earlier match used for its special is skipped',
    'G Y B P/Y G B O/R R * R/P O B Y',
    [
      [2, 2],
      [2, 0],
    ],
  ],
  ['a match of nothing but whole ice makes no special', 'R~2 R~2 R~2 R~2/G B Y P/B Y P O', []],
])('%s', (_, board, expected) => {
  expect(specialCells(board)).toEqual(expected);
});
