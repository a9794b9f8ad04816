import { type Cell, cellOf, RIGHT } from './board.ts';
import type { TileMatch } from './detection.ts';
import type { Swap } from './swaps.ts';
import { Kind, makeTile, RAINBOW, type Tile } from './tiles.ts';

export interface Creation {
  cell: Cell;
  tile: Tile;
}

/** The special tiles that a step's matches make. `swap` is given for a move's first step only. */
export function createSpecials(matches: TileMatch[], removed: Cell[], swap: Swap | undefined): Creation[] {
  const created: Creation[] = [];
  for (const match of matches) {
    if (match.count < 4) continue;
    const cell = [preferredCell(match, swap), ...match.cells].find(
      (candidate) => removed.includes(candidate) && !created.some((earlier) => earlier.cell === candidate),
    );
    if (cell !== undefined) created.push({ cell, tile: specialOf(match) });
  }
  return created;
}

function specialOf({ shape, colour, count, cells }: TileMatch): Tile {
  if (shape !== 'line') return RAINBOW;
  if (count > 4) return makeTile(colour, Kind.lantern);
  return makeTile(colour, cells[1] - cells[0] === RIGHT ? Kind.whirlH : Kind.whirlV);
}

function preferredCell({ shape, centre, cells }: TileMatch, swap: Swap | undefined): Cell {
  if (shape !== 'line' || !swap) return centre;
  return cells.includes(cellOf(swap.to)) ? cellOf(swap.to) : cellOf(swap.from);
}
