import type { Random } from '../game/random.ts';
import { type Board, type Cell, cellAt, cellsOf, columnOf, MAX_SIZE, rowOf } from './board.ts';
import {
  type Colour,
  colourOf,
  COLOURS,
  HIT,
  Kind,
  kindOf,
  makeTile,
  NO_COLOUR,
  RAINBOW,
  type Tile,
  WILDCARD,
  clearsArea,
} from './tiles.ts';

/** How far each blast reaches from its cell, in rows and in columns. */
const REACH = {
  row: [0, MAX_SIZE],
  column: [MAX_SIZE, 0],
  burst: [1, 1],
  threeRows: [1, MAX_SIZE],
  threeColumns: [MAX_SIZE, 1],
  bigBurst: [2, 2],
  everything: [MAX_SIZE, MAX_SIZE],
  colour: [MAX_SIZE, MAX_SIZE],
} as const;

export type BlastKind = keyof typeof REACH;

export interface Blast {
  kind: BlastKind;
  cell: Cell;
  /** The only colour that a `colour` blast hits, and `NO_COLOUR` for every other kind. */
  colour: Colour;
}

/** What one step has hit so far. The tiles in `cells` carry the `HIT` mark until the step removes them. */
export interface Strike {
  cells: Cell[];
  blasts: Blast[];
}

export function hit({ tiles }: Board, strike: Strike, cell: Cell): void {
  if (tiles[cell] & HIT) return;
  tiles[cell] |= HIT;
  strike.cells.push(cell);
}

/** Fires each special tile in `strike.cells` from index `first` on, including any that those blasts hit. */
export function fireChain(board: Board, strike: Strike, first: number, random: Random): void {
  for (let index = first; index < strike.cells.length; index++) {
    const cell = strike.cells[index];
    switch (kindOf(board.tiles[cell])) {
      case Kind.whirlH:
        fire(board, strike, 'row', cell);
        break;
      case Kind.whirlV:
        fire(board, strike, 'column', cell);
        break;
      case Kind.lantern:
        fire(board, strike, 'burst', cell);
        break;
      case Kind.rainbow:
        fireColour(board, strike, cell, randomColour(board, random));
        break;
    }
  }
}

/** The first step of a combination, on a board where the two tiles have already changed places. */
export function fireCombination(board: Board, strike: Strike, from: Cell, to: Cell, random: Random): void {
  const [a, b] = [board.tiles[from], board.tiles[to]];
  hit(board, strike, from);
  hit(board, strike, to);
  const swapped = strike.cells.length;

  if (a === RAINBOW) fireRainbowWith(board, strike, from, b, random);
  else if (b === RAINBOW) fireRainbowWith(board, strike, to, a, random);
  else for (const kind of combinedBlasts([kindOf(a), kindOf(b)])) fire(board, strike, kind, to);

  fireChain(board, strike, swapped, random);
}

/** The cells that a blast reaches on this board, in reading order. */
export function blastCells(board: Board, { kind, cell, colour }: Blast): Cell[] {
  const [rows, columns] = REACH[kind];
  const bottom = Math.min(rowOf(cell) + rows, board.rows - 1);
  const left = Math.max(columnOf(cell) - columns, 0);
  const right = Math.min(columnOf(cell) + columns, board.columns - 1);
  const cells: Cell[] = [];
  for (let row = Math.max(rowOf(cell) - rows, 0); row <= bottom; row++) {
    for (let target = cellAt(row, left), last = cellAt(row, right); target <= last; target++) {
      if (kind !== 'colour' || colourOf(board.tiles[target]) === colour) cells.push(target);
    }
  }
  return cells;
}

function combinedBlasts(kinds: Kind[]): BlastKind[] {
  if (!kinds.includes(Kind.lantern)) return ['row', 'column'];
  if (kinds.includes(Kind.whirlH)) return ['threeRows'];
  if (kinds.includes(Kind.whirlV)) return ['threeColumns'];
  return ['bigBurst'];
}

function fireRainbowWith(board: Board, strike: Strike, cell: Cell, partner: Tile, random: Random): void {
  if (partner === RAINBOW) return fire(board, strike, 'everything', cell);
  if (partner === WILDCARD) return fireColour(board, strike, cell, commonestColour(board));
  if (!clearsArea(partner)) return fireColour(board, strike, cell, colourOf(partner));

  const colour = randomColour(board, random);
  for (const plain of cellsOf(board, (tile) => tile === makeTile(colour))) {
    board.tiles[plain] = makeTile(colour, kindOf(partner));
  }
  fireColour(board, strike, cell, colour);
}

function fireColour(board: Board, strike: Strike, cell: Cell, colour: Colour): void {
  // A board of only rainbows and wildcards has no colour to clear.
  if (colour !== NO_COLOUR) fire(board, strike, 'colour', cell, colour);
}

function fire(board: Board, strike: Strike, kind: BlastKind, cell: Cell, colour = NO_COLOUR): void {
  const blast = { kind, cell, colour };
  strike.blasts.push(blast);
  for (const target of blastCells(board, blast)) hit(board, strike, target);
}

function countColours({ tiles }: Board): number[] {
  const counts = COLOURS.map(() => 0);
  for (let cell = 0; cell < tiles.length; cell++) {
    const colour = colourOf(tiles[cell]);
    if (colour !== NO_COLOUR) counts[colour]++;
  }
  return counts;
}

function randomColour(board: Board, random: Random): Colour {
  const counts = countColours(board);
  const present = counts.map((_, colour) => colour).filter((colour) => counts[colour] > 0);
  return present.length > 0 ? random.pick(present) : NO_COLOUR;
}

function commonestColour(board: Board): Colour {
  const counts = countColours(board);
  const most = Math.max(...counts);
  return most > 0 ? counts.indexOf(most) : NO_COLOUR;
}
