import type { Blast } from './blasts.ts';
import { type Board, type Cell, dropTiles } from './board.ts';
import type { Creation } from './creation.ts';
import { countedDown, EMPTY, HIT, type Tile } from './tiles.ts';

/** All that is needed to show one step of a move. */
export interface VisibleStep {
  /** In the order they fired. */
  blasts: Blast[];
  removed: Cell[];
  /** Ice that was hit and stayed. */
  cracked: Cell[];
  /** The special tiles created, at their cells before tiles fall. */
  created: Creation[];
  /** The new tiles, column by column and from the top. */
  refills: Tile[];
  score: number;
}

/** Removes, cracks, creates and lets tiles fall. Returns the gaps, in the order that refills take them. */
export function clearAndDrop(board: Board, removed: Cell[], cracked: Cell[], created: Creation[]): Cell[] {
  const { tiles } = board;
  for (const cell of removed) tiles[cell] = EMPTY;
  for (const cell of cracked) tiles[cell] = countedDown(tiles[cell] & ~HIT);
  for (const { cell, tile } of created) tiles[cell] = tile;
  return dropTiles(board, removed);
}

/** Repeats a step that has already been resolved, on the board that it started from. */
export function applyStep(board: Board, { removed, cracked, created, refills }: VisibleStep): void {
  clearAndDrop(board, removed, cracked, created).forEach(
    (cell, index) => (board.tiles[cell] = refills[index]),
  );
}
