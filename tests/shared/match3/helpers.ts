import { Random } from '../../../shared/game/random.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { parseBoard } from '../../../shared/match3/notation.ts';
import { SPAWNS } from '../../../shared/match3/rules.ts';
import { answerLine } from '../../../shared/simulate/answer.ts';

export const RULES = { moves: 'swap', level: 1, palette: [0, 1, 2, 3, 4, 5], spawns: SPAWNS };

export const swap = (from, to) => ({ from, to });
export const shift = (axis, index, offset) => ({ axis, index, offset });
export const stream = (seed = '') => new Random(String(seed), 'test');
export const seeds = (count) => Array.from({ length: count }, (_, seed) => String(seed));

/** The simulator's answer, which describes in board notation what the engine did. */
export const ask = (request) => JSON.parse(answerLine(JSON.stringify(request)));
export const matches = (board) => ask({ board }).matches;
export const play = (board, move, options = {}) =>
  ask({ board, move, rules: 'axis' in move ? 'shift' : 'swap', ...options });

export function boardOf(text) {
  const board = parseBoard(text);
  if (board instanceof Refusal) throw new Error(board.message);
  return board;
}

export const gridOf = (text) => text.split('/').map((row) => row.trim().split(' '));
export const textOf = (grid) => grid.map((row) => row.join(' ')).join('/');

/** A 7×7 board with no red, no match and no legal move, and then the given tiles: `{ 34: 'R' }` is at [3, 4]. */
export function quiet(tiles = {}) {
  const line = [0, 1, 2, 3, 4, 5, 6];
  return textOf(line.map((r) => line.map((c) => tiles[`${r}${c}`] ?? 'GBYPO'[(2 * r + c) % 5])));
}

/** The cells of a rectangle, in reading order. */
export function area([top, left], [bottom, right]) {
  const cells = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) cells.push([row, column]);
  }
  return cells;
}

export const union = (...lists) =>
  [...new Map(lists.flat().map((cell) => [String(cell), cell])).values()].sort(
    (a, b) => a[0] - b[0] || a[1] - b[1],
  );

export const cellsWith = (text, pattern) =>
  gridOf(text).flatMap((tiles, row) =>
    tiles.flatMap((tile, column) => (pattern.test(tile) ? [[row, column]] : [])),
  );

/** On a `quiet` board with these tiles, `DROP` makes a red three from [3, 1] to [3, 3]. */
export const THREE = { 31: 'R', 32: 'R', 23: 'R' };
export const DROP = swap([2, 3], [3, 3]);
export const firstStep = (tiles, move = DROP, options = {}) => play(quiet(tiles), move, options).steps[0];
