import { type Board, cellsOf } from '../../../shared/match3/board.ts';
import { centreOf } from './geometry.ts';
import type { TileSprites } from './sprites.ts';

/** Draws every tile `depth` of the way along a spiral to the middle, where it has shrunk to nothing. */
export function drawSpiral(
  sprites: TileSprites,
  board: Board,
  depth: number,
  way: 1 | -1,
  calm: boolean,
): void {
  const middle = { x: board.columns / 2, y: board.rows / 2 };
  const [angle, reach] = [way * 2.2 * depth, 1 - 0.8 * depth];
  const [cos, sin] = [reach * Math.cos(angle), reach * Math.sin(angle)];
  for (const cell of cellsOf(board)) {
    const [x, y] = [centreOf(cell).x - middle.x, centreOf(cell).y - middle.y];
    const at = { x: middle.x + x * cos - y * sin, y: middle.y + x * sin + y * cos };
    if (calm) sprites.fade(cell, 1 - depth);
    else sprites.place(cell, at, 1 - depth ** 3);
  }
}
