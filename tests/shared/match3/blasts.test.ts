import { positionOf } from '../../../shared/match3/board.ts';
import { playMove } from '../../../shared/match3/resolution.ts';
import {
  area,
  boardOf,
  cellsWith,
  DROP,
  firstStep,
  play,
  quiet,
  RULES,
  seeds,
  stream,
  swap,
  THREE,
  union,
} from './helpers.ts';

const MATCH = area([3, 1], [3, 3]);
const ROW = area([3, 0], [3, 6]);
const column = (index) => area([0, index], [6, index]);

describe('a special that is hit', () => {
  test.each([
    ['a row whirl clears its row', { 31: 'R-' }, ROW],
    ['a column whirl clears its column', { 31: 'R|' }, union(MATCH, column(1))],
    ['a lantern clears the 3×3 around it', { 31: 'R#' }, union(MATCH, area([2, 0], [4, 2]))],
    ['a blast sets off what it reaches', { 31: 'R-', 36: 'R#' }, union(ROW, area([2, 5], [4, 6]))],
  ])('%s', (_, tiles, removed) => {
    expect(firstStep({ ...THREE, ...tiles }).removed).toEqual(removed);
  });

  test('fires once, even in a ring of specials that hit each other', () => {
    const board = boardOf(quiet({ ...THREE, 31: 'R-', 36: 'R|', 66: 'R-', 61: 'R|' }));
    const [{ blasts }] = playMove(board, DROP, RULES, stream()).steps;
    expect(blasts.map(({ kind }) => kind)).toEqual(['row', 'column', 'row', 'column']);
  });

  test('a rainbow clears one random colour of those on the board', () => {
    const board = 'R- R G @/G B R Y/B Y G B';
    const outcomes = seeds(40).map((seed) =>
      String(play(board, swap([1, 2], [0, 2]), { seed }).steps[0].removed),
    );
    const swapped = 'R- R R @/G B G Y/B Y G B';
    const expected = [/R/, /G/, /B/, /Y/].map((colour) =>
      String(union(area([0, 0], [0, 3]), cellsWith(swapped, colour))),
    );
    expect(new Set(outcomes)).toEqual(new Set(expected));
  });
});

describe('a combination', () => {
  const ACROSS = swap([3, 2], [3, 3]);
  const SWAPPED = [ACROSS.from, ACROSS.to];

  test.each([
    ['R-', 'R|', 'the row and the column', union(ROW, column(3))],
    ['R|', 'R|', 'the row and the column', union(ROW, column(3))],
    ['R-', 'R#', 'three rows', area([2, 0], [4, 6])],
    ['R#', 'R|', 'three columns', area([0, 2], [6, 4])],
    ['R#', 'R#', 'the 5×5', area([1, 1], [5, 5])],
    ['@', '@', 'the board', area([0, 0], [6, 6])],
  ])('of %s and %s clears %s around `to`, and neither fires on its own', (a, b, _, removed) => {
    expect(firstStep({ 32: a, 33: b }, ACROSS).removed).toEqual(removed);
  });

  test('is cut off at the edges', () => {
    expect(firstStep({ '00': 'R#', '01': 'R#' }, swap([0, 1], [0, 0])).removed).toEqual(area([0, 0], [2, 2]));
  });

  test('looks for no match in its first step', () => {
    const { steps } = play(quiet({ 32: '@', 33: 'R', 12: 'R~2', 22: 'R~2' }), ACROSS);
    expect(steps[0]).toMatchObject({ matches: [], removed: SWAPPED, created: [] });
  });

  test.each([
    ['R', 3],
    ['Rx', 6],
    ['R!3', 3],
  ])('of a rainbow and %s collects every red, and no wildcard', (partner, R) => {
    const step = firstStep({ 32: '@', 33: partner, '00': 'R', 66: 'R', 60: '*' }, ACROSS);
    expect(step.removed).toEqual(
      union(SWAPPED, [
        [0, 0],
        [6, 6],
      ]),
    );
    expect(step.collected).toEqual({ R });
  });

  test('of a rainbow and a wildcard clears the commonest colour, the earlier one in a tie', () => {
    expect(play('@ * O/B Y O/G O P', swap([0, 0], [0, 1])).steps[0].collected).toEqual({ O: 3 });
    expect(play('@ * O/B Y P/G O B', swap([0, 0], [0, 1])).steps[0].collected).toEqual({ B: 2 });
  });

  test.each([
    ['R#', 'burst'],
    ['R-', 'row'],
    ['R|', 'column'],
  ])(
    "of a rainbow and %s turns a random colour's plain tiles into that kind, and fires them",
    (partner, kind) => {
      const text = quiet({ 32: '@', 33: partner, '00': 'Gx' });
      const colours = seeds(40).map((seed) => {
        const [{ colour }, ...fired] = playMove(boardOf(text), ACROSS, RULES, stream(seed)).steps[0].blasts;
        const plain = cellsWith(text, new RegExp(`^${'RGBYPO'[colour]}$`));
        expect(fired.map((blast) => [blast.kind, positionOf(blast.cell)])).toEqual(
          plain.map((at) => [kind, at]),
        );
        return colour;
      });
      expect(new Set(colours).size).toBe(6);
    },
  );

  test('on a board with no colour removes just the two tiles', () => {
    expect(play('@ * @/* @ */@ * @', swap([0, 0], [0, 1])).steps[0].removed).toEqual(area([0, 0], [0, 1]));
  });
});
