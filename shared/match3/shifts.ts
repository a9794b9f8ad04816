import { Refusal } from '../game/refusal.ts';
import { type Board, type Cell, cellAt } from './board.ts';
import { hasMatch } from './detection.ts';

export type Axis = 'row' | 'column';

/** Rotates a whole line: right or down for a positive offset. */
export interface Shift {
  axis: Axis;
  index: number;
  offset: number;
}

export function lineCells(board: Board, axis: Axis, index: number): Cell[] {
  const cells: Cell[] = [];
  if (axis === 'row')
    for (let column = 0; column < board.columns; column++) cells.push(cellAt(index, column));
  else for (let row = 0; row < board.rows; row++) cells.push(cellAt(row, index));
  return cells;
}

export function applyShift(board: Board, { axis, index, offset }: Shift): void {
  rotate(board, lineCells(board, axis, index), offset);
}

/** Whether the shift would make a match. It shifts the board and shifts it back, which is faster than copying it. */
export function previewShift(board: Board, { axis, index, offset }: Shift): boolean {
  return makesMatch(board, lineCells(board, axis, index), offset);
}

/** Why the shift is illegal on this settled board, if it is. */
export function checkShift(board: Board, shift: Shift): Refusal | undefined {
  const { axis, index, offset } = shift;
  if (index < 0 || index >= lineCount(board, axis)) {
    return new Refusal('out_of_bounds', `The ${board.rows}×${board.columns} board has no ${axis} ${index}.`);
  }
  if (previewShift(board, shift)) return undefined;
  return new Refusal('no_match', `Shifting ${axis} ${index} by ${offset} makes no match.`);
}

/** The first `limit` legal shifts on a settled board, with offsets from 1 to the line's length minus 1. */
export function legalShifts(board: Board, limit = Infinity): Shift[] {
  const shifts: Shift[] = [];
  for (const axis of ['row', 'column'] as const) {
    for (let index = 0; index < lineCount(board, axis); index++) {
      const cells = lineCells(board, axis, index);
      for (let offset = 1; offset < cells.length; offset++) {
        if (makesMatch(board, cells, offset) && shifts.push({ axis, index, offset }) === limit) return shifts;
      }
    }
  }
  return shifts;
}

function lineCount(board: Board, axis: Axis): number {
  return axis === 'row' ? board.rows : board.columns;
}

function makesMatch(board: Board, cells: Cell[], offset: number): boolean {
  rotate(board, cells, offset);
  const found = hasMatch(board);
  rotate(board, cells, -offset);
  return found;
}

/** Three reversals rotate a line in place. */
function rotate({ tiles }: Board, cells: Cell[], offset: number): void {
  const { length } = cells;
  const forward = ((offset % length) + length) % length;
  reverse(tiles, cells, 0, length - 1);
  reverse(tiles, cells, 0, forward - 1);
  reverse(tiles, cells, forward, length - 1);
}

function reverse(tiles: Uint16Array, cells: Cell[], first: number, last: number): void {
  for (; first < last; first++, last--) {
    const tile = tiles[cells[first]];
    tiles[cells[first]] = tiles[cells[last]];
    tiles[cells[last]] = tile;
  }
}
