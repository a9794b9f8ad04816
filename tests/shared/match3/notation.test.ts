import { makeBoardText, packBoard, parseBoard, unpackBoard } from '../../../shared/match3/notation.ts';
import { boardOf, textOf } from './helpers.ts';

const EVERY_KIND = 'R G- B| Y#/@ * Px O~2/R~1 G!8 B!0 Y!15';
const sized = (rows, columns) => textOf(Array(rows).fill(Array(columns).fill('R')));

test('every kind of tile reads back as it was written, packed or not', () => {
  const board = boardOf(EVERY_KIND);
  expect(makeBoardText(board)).toBe(EVERY_KIND);
  expect(unpackBoard(packBoard(board))).toEqual(board);
});

test.each([
  ['line breaks', EVERY_KIND.replaceAll('/', '\n')],
  ['CRLF and blank lines', `\r\n${EVERY_KIND.replaceAll('/', '\r\n\r\n')}\r\n`],
  ['slashes and line breaks together', EVERY_KIND.replaceAll('/', ' /\n')],
  ['extra spaces and tabs', ` ${EVERY_KIND.replaceAll(' ', '  \t')} `],
  ['a byte-order mark', `\uFEFF${EVERY_KIND}`],
  ['lower case', EVERY_KIND.toLowerCase()],
  ['upper case', EVERY_KIND.toUpperCase()],
])('a board may be written with %s', (_, text) => {
  expect(makeBoardText(boardOf(text))).toBe(EVERY_KIND);
});

test('a board may be as large as 12×12', () => {
  expect(makeBoardText(boardOf(sized(12, 12)))).toBe(sized(12, 12));
});

test.each([
  ['', 'has 0'],
  [sized(2, 3), 'has 2'],
  [sized(13, 3), 'has 13'],
  [sized(3, 13), 'row 0 has 13'],
  ['RGB/GBR/BRG', 'separated by spaces'],
  ['R G B/G B/B R G', 'Row 1 has 2 cells'],
  ['R G B/G B Q/B R G', '"Q" at [1, 2]'],
  ['R~3 G B/G B R/B R G', '"R~3" at [0, 0]'],
  ['R!16 G B/G B R/B R G', '"R!16" at [0, 0]'],
])('%j is refused with "%s"', (text, cause) => {
  expect(parseBoard(text)).toMatchObject({ code: 'bad_board', message: expect.stringContaining(cause) });
});
