import { makeBoardText } from '../../../shared/match3/notation.ts';
import { applyShift, previewShift } from '../../../shared/match3/shifts.ts';
import { area, ask, boardOf, DROP, play, quiet, seeds, shift, swap, THREE } from './helpers.ts';

describe('a swap', () => {
  test.each([
    ['out_of_bounds', [0, 6], [0, 7], '[0, 7]'],
    ['out_of_bounds', [-1, 0], [5, 5], '[-1, 0]'],
    ['not_adjacent', [0, 6], [1, 0], '[0, 6] and [1, 0]'],
    ['not_adjacent', [0, 0], [1, 1], '[0, 0] and [1, 1]'],
    ['not_adjacent', [0, 0], [0, 0], '[0, 0]'],
    ['not_adjacent', [5, 5], [5, 3], '[5, 5] and [5, 3]'],
    ['frozen', [5, 4], [5, 5], '[5, 5]'],
    ['no_match', [0, 0], [0, 1], '[0, 0] and [0, 1]'],
  ])('is refused as %s from %j to %j', (code, from, to, place) => {
    const { error } = play(quiet({ 55: 'R~1' }), swap(from, to));
    expect(error).toEqual({ code, message: expect.stringContaining(place) });
  });

  test('is legal from either end', () => {
    expect(play(quiet(THREE), swap(DROP.to, DROP.from)).steps[0].removed).toEqual(area([3, 1], [3, 3]));
  });

  test('cannot move ice, even with a rainbow', () => {
    expect(play(quiet({ 33: '@', 34: 'R~2' }), swap([3, 3], [3, 4])).error.code).toBe('frozen');
  });

  test('of a rainbow needs no match', () => {
    expect(ask({ board: quiet({ '00': '@' }) }).legalMoves).toEqual([
      swap([0, 0], [0, 1]),
      swap([0, 0], [1, 0]),
    ]);
  });

  test('of two wildcards makes no match, even in a line of three', () => {
    expect(play('* * */* @ @/@ @ @', swap([0, 0], [1, 0])).error.code).toBe('no_match');
  });

  test('of a lone whirl or lantern needs a match', () => {
    expect(ask({ board: quiet({ 11: 'R-', 44: 'R#' }) }).legalMoves).toEqual([]);
  });
});

describe('a shift', () => {
  const BOARD = 'R G R R/G B Y P/B Y P O';

  test.each([
    [shift('row', 1, 1), 'R G R R/P G B Y/B Y P O'],
    [shift('row', 1, -1), 'R G R R/B Y P G/B Y P O'],
    [shift('row', 1, -7), 'R G R R/P G B Y/B Y P O'],
    [shift('column', 3, 1), 'R G R O/G B Y R/B Y P P'],
  ])('rotates its line right or down, and wraps: %j', (move, after) => {
    const board = boardOf(BOARD);
    applyShift(board, move);
    expect(makeBoardText(board)).toBe(after);
  });

  test('can be previewed without changing the board', () => {
    const board = boardOf(BOARD);
    expect(previewShift(board, shift('row', 0, 2))).toBe(true);
    expect(previewShift(board, shift('column', 0, 1))).toBe(false);
    expect(makeBoardText(board)).toBe(BOARD);
  });

  test.each([
    ['no_match', shift('row', 0, 0)],
    ['no_match', shift('row', 0, 4)],
    ['no_match', shift('column', 3, 1)],
    ['out_of_bounds', shift('row', 3, 1)],
    ['out_of_bounds', shift('column', -1, 1)],
  ])('is refused as %s: %j', (code, move) => {
    expect(play(BOARD, move).error).toEqual({
      code,
      message: expect.stringContaining(`${move.axis} ${move.index}`),
    });
  });

  test('makes no special and brings none, at any level or step', () => {
    const steps = seeds(200).flatMap((seed) =>
      play('R R G R R/G B Y P O/B Y P O G', shift('row', 0, 2), { seed, level: 40, colours: 4 }).steps.map(
        (step, index) => ({ ...step, index }),
      ),
    );
    expect(steps.some(({ index }) => index === 3)).toBe(true);
    expect(steps.map(({ board }) => board).join('/')).toMatch(/^[RGBYPO /]+$/);
  });
});
