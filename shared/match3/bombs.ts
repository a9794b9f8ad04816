import { type Board, cellAt } from './board.ts';
import { countedDown, counterOf, FRESH, Kind, kindOf } from './tiles.ts';

/** Counts down each bomb that was there before this move, unless `spared`, and says whether one exploded. */
export function countBombsDown({ rows, columns, tiles }: Board, spared = false): boolean {
  let exploded = false;
  for (let cell = cellAt(0, 0), last = cellAt(rows - 1, columns - 1); cell <= last; cell++) {
    const tile = tiles[cell];
    if (kindOf(tile) !== Kind.bomb) continue;
    if (tile & FRESH || spared) {
      tiles[cell] = tile & ~FRESH;
    } else {
      if (counterOf(tile) > 0) tiles[cell] = countedDown(tile);
      exploded ||= counterOf(tiles[cell]) === 0;
    }
  }
  return exploded;
}
