import { type Board, cellOf, type Position } from '../../shared/match3/board.ts';
import { isSwap, type Move } from '../../shared/match3/moves.ts';
import type { Axis } from '../../shared/match3/shifts.ts';
import { type Skin, tileName } from '../art/tiles.ts';
import { travelOf } from './board/geometry.ts';

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function placeName([row, column]: Position): string {
  return `row ${row + 1}, column ${column + 1}`;
}

/** The name of the direction in which this offset moves along a row or a column. */
export function wayName(axis: Axis, offset: number): string {
  return (axis === 'row' ? ['left', 'right'] : ['up', 'down'])[Number(offset > 0)];
}

/** Describes a move in words that can follow a verb such as "move". */
export function moveName(board: Board, move: Move, skin: Skin): string {
  if (!isSwap(move)) {
    const travel = travelOf(board, move);
    return `${move.axis} ${move.index + 1} ${wayName(move.axis, travel)} by ${Math.abs(travel)}`;
  }
  const { from, to } = move;
  const way = from[0] === to[0] ? wayName('row', to[1] - from[1]) : wayName('column', to[0] - from[0]);
  return `${tileName(board.tiles[cellOf(from)], skin)} at ${placeName(from)} ${way}`;
}
