import { type Board, type Cell, cellAt } from '../../../shared/match3/board.ts';
import type { VisibleStep } from '../../../shared/match3/steps.ts';
import { centreOf } from './geometry.ts';
import type { TileSprites } from './sprites.ts';
import { arch, easeOut } from './timeline.ts';

/** The fraction of a fall's duration that is used for the landing. */
export const LANDING = 0.36;

interface Drop {
  /** Where the tile lands. */
  cell: Cell;
  drop: number;
  /** Whether the tile is a special created in this step. Such a tile grows into view as it falls. */
  created: boolean;
}

/**
 * Returns a function that draws a step's tiles falling, or with `calm`, fading in where they land. The sprites must
 * already show the board after the step.
 */
export function fallDrawer(
  sprites: TileSprites,
  board: Board,
  step: VisibleStep,
  calm: boolean,
): (progress: number) => void {
  const drops = measureDrops(board, step);
  if (calm) return (progress) => drops.forEach(({ cell }) => sprites.fade(cell, progress));
  const longest = Math.max(2, ...drops.map(({ drop }) => drop));
  return (progress) => {
    for (const { cell, drop, created } of drops) {
      const { x, y } = centreOf(cell);
      const entry = created ? Math.min(1, progress * 1.3) : 1;
      const size = easeOut(entry) + 0.5 * arch(entry);
      // All tiles share one gravity, so a column stays in order and short drops land first.
      const landsAt = (1 - LANDING) * Math.sqrt(drop / longest);
      if (progress < landsAt) {
        const fallen = (progress / landsAt) ** 2;
        const stretch = 0.1 * fallen;
        sprites.place(cell, { x, y: y - drop * (1 - fallen) }, size - stretch, size + stretch);
      } else {
        // On landing, a tile is squashed and then bounces once. A longer fall makes both stronger.
        const landing = Math.min(1, (progress - landsAt) / LANDING);
        const force = Math.min(0.26, 0.14 * Math.sqrt(drop));
        const squash = force * arch(Math.min(1, 2 * landing));
        const hop = 0.35 * force * arch(Math.max(0, 2 * landing - 1));
        sprites.place(cell, { x, y: y + squash / 2 - hop }, size + squash / 2, size - squash);
      }
    }
  };
}

function measureDrops({ rows, columns }: Board, { removed, created }: VisibleStep): Drop[] {
  const gaps = new Set(removed);
  for (const { cell } of created) gaps.delete(cell);
  const drops: Drop[] = [];
  for (let column = 0; column < columns; column++) {
    let source = rows - 1;
    for (let row = rows - 1; row >= 0; row--, source--) {
      while (source >= 0 && gaps.has(cellAt(source, column))) source--;
      const isNew = created.some(({ cell }) => cell === cellAt(source, column));
      if (source < row || isNew)
        drops.push({ cell: cellAt(row, column), drop: row - source, created: isNew });
    }
  }
  return drops;
}
