import type { Random } from '../game/random.ts';
import { type Board, type Cell, cellsOf, DOWN, emptyBoard, RIGHT } from './board.ts';
import { hasLegalMove } from './moves.ts';
import type { Rules } from './rules.ts';
import { BOMB_MOVES, formRun, ICE_LAYERS, Kind, makeTile, type Tile, WILDCARD } from './tiles.ts';

const SHUFFLE_TRIES = 100;
const PER_MILLE = 1000;

/**
 * Draws a new tile. One roll decides its kind. Each special kind has a fixed range of that roll, so unlocking one kind
 * at a higher level does not change the odds of the others.
 */
export function drawRefill({ level, palette, spawns }: Rules, random: Random): Tile {
  const draw = random.below(PER_MILLE * palette.length);
  const colour = palette[draw % palette.length];
  const plain = makeTile(colour);
  if (!spawns) return plain;

  const { multiplier, frozen, wildcard, bomb } = spawns;
  let roll = (draw / palette.length) | 0;
  if ((roll -= multiplier.perMille) < 0)
    return level >= multiplier.fromLevel ? makeTile(colour, Kind.multiplier) : plain;
  if ((roll -= frozen.perMille) < 0)
    return level >= frozen.fromLevel ? makeTile(colour, Kind.frozen, ICE_LAYERS) : plain;
  if ((roll -= wildcard.perMille) < 0) return level >= wildcard.fromLevel ? WILDCARD : plain;
  return roll < bomb.perMille && level >= bomb.fromLevel ? makeTile(colour, Kind.bomb, BOMB_MOVES) : plain;
}

/** A board of plain tiles with no match and at least one legal move. */
export function dealBoard(rows: number, columns: number, rules: Rules, random: Random): Board {
  const board = emptyBoard(rows, columns);
  const cells = cellsOf(board);
  do {
    for (const cell of cells) {
      do board.tiles[cell] = makeTile(random.pick(rules.palette));
      while (endsRun(board, cell, board.tiles[cell]));
    }
  } while (!hasLegalMove(board, rules.moves));
  return board;
}

/** Rearranges the same tiles into a settled, playable board, or deals afresh if they will not make one. */
export function shuffleBoard(board: Board, rules: Rules, random: Random): void {
  const cells = cellsOf(board);
  const tiles = cells.map((cell) => board.tiles[cell]);
  for (let tries = 0; tries < SHUFFLE_TRIES; tries++) {
    if (layOut(board, cells, [...tiles], random) && hasLegalMove(board, rules.moves)) return;
  }
  board.tiles.set(dealBoard(board.rows, board.columns, rules, random).tiles);
}

/** Shuffles a settled board that has no legal move, and says whether it did. */
export function shuffleIfDead(board: Board, rules: Rules, random: Random): boolean {
  if (hasLegalMove(board, rules.moves)) return false;
  shuffleBoard(board, rules, random);
  return true;
}

/** Places the tiles at random while avoiding runs, because a plain shuffle of a large board almost always has one. */
function layOut(board: Board, cells: Cell[], pile: Tile[], random: Random): boolean {
  for (const cell of cells) {
    const start = random.below(pile.length);
    const skipped = pile.findIndex((_, step) => !endsRun(board, cell, pile[(start + step) % pile.length]));
    if (skipped < 0) return false;
    [board.tiles[cell]] = pile.splice((start + skipped) % pile.length, 1);
  }
  return true;
}

function endsRun({ tiles }: Board, cell: Cell, tile: Tile): boolean {
  return (
    formRun(tile, tiles[cell - RIGHT], tiles[cell - 2 * RIGHT]) ||
    formRun(tile, tiles[cell - DOWN], tiles[cell - 2 * DOWN])
  );
}
