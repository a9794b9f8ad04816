import { type Board, type Cell, columnOf, rowOf } from '../../../shared/match3/board.ts';
import { isSwap, type Move } from '../../../shared/match3/moves.ts';
import type { Axis } from '../../../shared/match3/shifts.ts';

/** A point in cells from the board's top left corner. Everything in the scene uses these units. */
export interface Point {
  x: number;
  y: number;
}

export const DEPTH = { underlay: 0, tile: 1, liftedTile: 2, marker: 3, effect: 4 } as const;

export function centreOf(cell: Cell): Point {
  return { x: columnOf(cell) + 0.5, y: rowOf(cell) + 0.5 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function lineLength(board: Board, axis: Axis): number {
  return axis === 'row' ? board.columns : board.rows;
}

export function wrap(value: number, length: number): number {
  return ((value % length) + length) % length;
}

/** How many cells a move carries its tiles, by the shorter way round. */
export function travelOf(board: Board, move: Move): number {
  if (isSwap(move)) return 1;
  const length = lineLength(board, move.axis);
  return move.offset > length / 2 ? move.offset - length : move.offset;
}
