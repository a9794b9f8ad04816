import type { Position } from '../../../shared/match3/board.ts';
import type { Shift } from '../../../shared/match3/shifts.ts';
import type { Point } from './geometry.ts';

/** A step of one cell, in rows and columns. */
export type Direction = Position;

/** Turns pointer and keyboard input into one kind of move: swaps or shifts. */
export interface Gesture {
  /** The tile that is picked up. */
  readonly selected: Position | undefined;
  /** The line that is being moved. Its offset may be fractional or negative. */
  readonly held?: Shift;
  press(point: Point): void;
  drag(point: Point): void;
  release(): void;
  /** Handles Space, Enter or a screen reader's click on a cell. */
  confirm(cursor: Position): void;
  /** Handles an arrow key while a tile is selected. */
  push(direction: Direction): void;
  cancel(): void;
}

export function positionAt({ x, y }: Point): Position {
  return [Math.floor(y), Math.floor(x)];
}

export function neighbour([row, column]: Position, [down, across]: Direction): Position {
  return [row + down, column + across];
}
