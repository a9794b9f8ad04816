import { Refusal } from '../game/refusal.ts';
import {
  type Board,
  type Cell,
  cellAt,
  cellOf,
  contains,
  DOWN,
  namePosition,
  type Position,
  positionOf,
  RIGHT,
} from './board.ts';
import { clearsArea, COLOUR_BITS, Kind, kindOf, RAINBOW, type Tile, WILDCARD } from './tiles.ts';

export interface Swap {
  from: Position;
  to: Position;
}

export function isCombination(a: Tile, b: Tile): boolean {
  return a === RAINBOW || b === RAINBOW || (clearsArea(a) && clearsArea(b));
}

/** Why the swap is illegal on this settled board, if it is. */
export function checkSwap(board: Board, { from, to }: Swap): Refusal | undefined {
  if (!contains(board, from) || !contains(board, to)) {
    const outside = contains(board, from) ? to : from;
    return new Refusal(
      'out_of_bounds',
      `${namePosition(outside)} is off the ${board.rows}×${board.columns} board.`,
    );
  }
  if (Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) !== 1) {
    return new Refusal('not_adjacent', `${namePosition(from)} and ${namePosition(to)} are not neighbours.`);
  }
  const first = Math.min(cellOf(from), cellOf(to));
  const second = Math.max(cellOf(from), cellOf(to));
  if (isLegal(board.tiles, first, second - first)) return undefined;

  const frozen = [from, to].find((position) => kindOf(board.tiles[cellOf(position)]) === Kind.frozen);
  return frozen
    ? new Refusal('frozen', `The tile at ${namePosition(frozen)} is frozen.`)
    : new Refusal('no_match', `Swapping ${namePosition(from)} and ${namePosition(to)} makes no match.`);
}

export function applySwap({ tiles }: Board, { from, to }: Swap): void {
  const moved = tiles[cellOf(from)];
  tiles[cellOf(from)] = tiles[cellOf(to)];
  tiles[cellOf(to)] = moved;
}

/** The first `limit` legal swaps on a settled board, each with `from` first in reading order. */
export function legalSwaps({ rows, columns, tiles }: Board, limit = Infinity): Swap[] {
  const swaps: Swap[] = [];
  for (let row = 0; row < rows; row++) {
    for (let cell = cellAt(row, 0), last = cell + columns - 1; cell <= last; cell++) {
      if (cell < last && isLegal(tiles, cell, RIGHT)) {
        if (swaps.push({ from: positionOf(cell), to: positionOf(cell + RIGHT) }) === limit) return swaps;
      }
      if (row < rows - 1 && isLegal(tiles, cell, DOWN)) {
        if (swaps.push({ from: positionOf(cell), to: positionOf(cell + DOWN) }) === limit) return swaps;
      }
    }
  }
  return swaps;
}

function isLegal(tiles: Uint16Array, cell: Cell, along: number): boolean {
  const a = tiles[cell];
  const b = tiles[cell + along];
  if ((a | b) > COLOUR_BITS) {
    if (kindOf(a) === Kind.frozen || kindOf(b) === Kind.frozen) return false;
    if (isCombination(a, b)) return true;
    // Three wildcards are not a run. On a settled board, only a swap of two wildcards could be mistaken for one.
    if (a === WILDCARD && b === WILDCARD) return false;
  }
  const across = RIGHT + DOWN - along;
  return landsInRun(tiles, a, cell + along, along, across) || landsInRun(tiles, b, cell, -along, across);
}

/** A line through both swapped cells keeps its tiles, so only the line ahead and the one across can match. */
function landsInRun(tiles: Uint16Array, tile: Tile, cell: Cell, ahead: number, across: number): boolean {
  const left = tiles[cell - across];
  const right = tiles[cell + across];
  const front = tiles[cell + ahead] & tiles[cell + 2 * ahead];
  const sides = (left & right) | (left & tiles[cell - 2 * across]) | (right & tiles[cell + 2 * across]);
  return (tile & (front | sides) & COLOUR_BITS) !== 0;
}
