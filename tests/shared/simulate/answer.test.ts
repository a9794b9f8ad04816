import { readFileSync } from 'node:fs';
import { answerLine } from '../../../shared/simulate/answer.ts';
import { ask, shift, swap } from '../match3/helpers.ts';

const EXAMPLES = readFileSync('tests/fixtures/match3-examples.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const board = 'R R G R/G B R P/B Y P O';
const move = swap([1, 2], [0, 2]);

test.each(EXAMPLES)('$name', ({ request, answer, firstStep }) => {
  if (answer) expect(ask(request)).toMatchObject(answer);
  else expect(ask(request).steps[0]).toEqual({ ...firstStep, board: expect.any(String) });
});

test('an unsettled board has no legal moves', () => {
  expect(ask({ board: 'R R R @/G B Y P/B Y P O' }).legalMoves).toEqual([]);
});

test('legal shifts have offsets from 1 to the length of the line minus 1', () => {
  const { legalMoves } = ask({ board: 'R G R R/G B Y P/B Y P O', rules: 'shift' });
  expect(legalMoves.filter(({ axis }) => axis === 'row')).toEqual([shift('row', 0, 2), shift('row', 0, 3)]);
});

test('fields left out take their defaults, and a null move is no move', () => {
  const defaults = { game: 'match3', rules: 'swap', level: 1, colours: 6, seed: '' };
  expect(ask({ board, move })).toEqual(ask({ board, move, ...defaults }));
  expect(ask({ board, move: null })).toEqual(ask({ board }));
});

test('the seed and the number of colours decide the refills', () => {
  const refilled = (options) =>
    ask({ board: '@ @ R G B Y/G B Y R G B/R G B Y R G', move: swap([0, 0], [0, 1]), ...options }).steps[0]
      .board;
  expect(refilled({ seed: 'a' })).not.toBe(refilled({ seed: 'b' }));
  expect(refilled({ seed: 'caf\u00e9' })).toBe(refilled({ seed: 'cafe\u0301' }));
  expect(refilled({ colours: 6 })).toMatch(/[PO]/);
  expect(refilled({ colours: 4 })).not.toMatch(/[PO]/);
});

test.each(['{"board": ', 'hello', '[]', 'null', '"R G B"'])('the line %s is a bad request', (line) => {
  const { error } = JSON.parse(answerLine(line));
  expect(error).toEqual({ code: 'bad_request', message: expect.stringContaining('one JSON object') });
});

test.each([
  ['board', {}],
  ['board', { board: [['R']] }],
  ['game', { board, game: 'chess' }],
  ['rules', { board, rules: 'slide' }],
  ['level', { board, level: 0 }],
  ['colours', { board, colours: 3 }],
  ['colours', { board, colours: 7 }],
  ['colors', { board, colors: 4 }],
  ['seed', { board, seed: 7 }],
  ['move.to', { board, move: { from: [0, 0] } }],
  ['move.from.1', { board, move: swap([0, 0.5], [0, 1]) }],
  ['"rules": "swap"', { board, move: shift('row', 0, 1) }],
  ['"rules": "shift"', { board, move, rules: 'shift' }],
])('a bad request names %s: %j', (place, request) => {
  expect(ask(request).error).toEqual({ code: 'bad_request', message: expect.stringContaining(place) });
});

test('a shift board with a special tile is a bad board', () => {
  const { error } = ask({ board: 'R G B/G B Rx/B R G', rules: 'shift' });
  expect(error).toEqual({ code: 'bad_board', message: expect.stringContaining('[1, 2] is "Rx"') });
});

test('a request with several faults gets the first code in the documented order', () => {
  const icy = 'R~2 G B/G B Y/B Y P';
  const requests = [
    { board: 'R', move: shift('row', 9, 1) },
    { board: 'R R R/G B Y/B Y Q', move: swap([0, 0], [9, 9]) },
    { board: 'R R R/G B Y/B Y P', move: swap([0, 0], [9, 9]) },
    { board: icy, move: swap([0, 0], [9, 9]) },
    { board: icy, move: swap([0, 0], [2, 2]) },
    { board: icy, move: swap([0, 0], [0, 1]) },
    { board: icy, move: swap([2, 1], [2, 2]) },
  ];
  expect(requests.map((request) => ask(request).error.code)).toEqual([
    'bad_request',
    'bad_board',
    'unsettled_board',
    'out_of_bounds',
    'not_adjacent',
    'frozen',
    'no_match',
  ]);
});
