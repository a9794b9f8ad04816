import type { Random } from '../game/random.ts';
import { type Board, cellsOf } from './board.ts';
import { hasMatch } from './detection.ts';
import { BOMB_MOVES, colourOf, ICE_LAYERS, Kind, kindOf, makeTile, type Tile, WILDCARD } from './tiles.ts';

export const SCATTERED_KINDS = ['multiplier', 'frozen', 'wildcard', 'bomb'] as const;
export type ScatteredKind = (typeof SCATTERED_KINDS)[number];

const COUNTERS = { multiplier: 0, frozen: ICE_LAYERS, bomb: BOMB_MOVES };

/** Turns up to `count` random plain tiles into this kind. It creates no match, but may leave no legal move. */
export function scatter(board: Board, kind: ScatteredKind, count: number, random: Random): void {
  const plain = cellsOf(board, (tile) => kindOf(tile) === Kind.plain);
  for (let left = count; left > 0 && plain.length > 0;) {
    const [cell] = plain.splice(random.below(plain.length), 1);
    const before = board.tiles[cell];
    board.tiles[cell] = convert(before, kind);
    if (hasMatch(board)) board.tiles[cell] = before;
    else left--;
  }
}

function convert(tile: Tile, kind: ScatteredKind): Tile {
  return kind === 'wildcard' ? WILDCARD : makeTile(colourOf(tile), Kind[kind], COUNTERS[kind]);
}
