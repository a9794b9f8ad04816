import { hasMatch } from '../../../shared/match3/detection.ts';
import { area, boardOf, matches, quiet } from './helpers.ts';

const reds = (cells) => quiet(Object.fromEntries(cells.map((cell) => [cell.join(''), 'R'])));

describe.each([3, 4, 5, 6, 7])('a line of %i', (length) => {
  test.each([
    ['row', area([6, 7 - length], [6, 6])],
    ['column', area([7 - length, 6], [6, 6])],
  ])('in a %s is one match of all its cells, counted as five at most', (_, cells) => {
    expect(matches(reds(cells))).toEqual([{ colour: 'R', cells, count: Math.min(length, 5), shape: 'line' }]);
    expect(hasMatch(boardOf(reds(cells)))).toBe(true);
  });
});

test.each([
  ['a pair', 'R R G/G B Y/B Y P'],
  ['a square', 'R R G/R R B/G B Y'],
  ['a diagonal', 'R G B/G R Y/B Y R'],
  ['a line broken by a rainbow', 'R R @ R/G B Y P/B Y P O'],
  ['a line of rainbows', '@ @ @/G B Y/B Y P'],
  ['a line of wildcards', '* * */G B Y/B Y P'],
  ['a wildcard beside one tile', '* R G/G B Y/B Y P'],
  [
    'a run that wraps into the next row',
    'G B Y P O G B Y P O R R/R R G B Y P O G B Y P O/G B Y P O G B Y P O G B',
  ],
])('%s is no match', (_, board) => {
  expect(matches(board)).toEqual([]);
  expect(hasMatch(boardOf(board))).toBe(false);
});

test.each([
  ['L', 'R R R/R G B/R B Y', 5],
  ['L', 'Y B R/B G R/R R R', 5],
  ['T', 'R R R/G R B/B R Y', 5],
  ['T', 'R G B/R R R/R B Y', 5],
  ['plus', 'G R B/R R R/B R Y', 5],
  ['L', 'R G R/R B R/R R R', 7],
  ['L', 'R R R R R/R G B Y P/R B Y P O/R G B Y P/R R R R R', 13],
  ['T', 'R G R/R R R/R B R', 7],
])('crossing runs merge into one %s that holds each cell once: %s', (shape, board, size) => {
  const found = matches(board);
  expect(found).toMatchObject([{ colour: 'R', shape, count: 5 }]);
  expect(found[0].cells).toHaveLength(size);
});

test('runs that only touch stay separate', () => {
  expect(matches('R R R/R R R/G B Y').map(({ cells }) => cells)).toEqual([
    area([0, 0], [0, 2]),
    area([1, 0], [1, 2]),
  ]);
});

test.each(['R-', 'R|', 'R#', 'Rx', 'R~2', 'R~1', 'R!3', '*'])('%s matches as red', (tile) => {
  expect(matches(`R ${tile} R/G B Y/B Y P`)).toMatchObject([{ colour: 'R', count: 3 }]);
});

test.each([...'RGBYPO'])(
  '%s matches like any other colour, whichever one a mode uses as filler',
  (colour) => {
    expect(matches(`${colour} ${colour} ${colour}/@ @ @/@ @ @`)).toMatchObject([{ colour, count: 3 }]);
  },
);

test.each([
  ['R R * B B', { R: [0, 2], B: [2, 4] }],
  ['R * B B G', { B: [1, 3] }],
  ['* R R G B', { R: [0, 2] }],
  ['R * * B G', { R: [0, 2], B: [1, 3] }],
  ['* * * * R', { R: [0, 4] }],
  ['* R G B Y', {}],
])('wildcards join each run that they reach and no more: %s', (row, runs) => {
  expect(matches(`${row}/@ @ @ @ @/@ @ @ @ @`)).toMatchObject(
    Object.entries(runs).map(([colour, [left, right]]) => ({ colour, cells: area([0, left], [0, right]) })),
  );
});

test('matches are ordered by their first cell, then by colour', () => {
  expect(matches('* O O P/G R R R/G Y B P').map(({ colour }) => colour)).toEqual(['G', 'O', 'R']);
});
