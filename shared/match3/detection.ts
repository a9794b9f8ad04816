import { type Board, type Cell, cellAt, DOWN, RIGHT, sortCells } from './board.ts';
import { type Colour, COLOUR_BITS, colourOf, formRun } from './tiles.ts';

/** A larger match is cleared in full, but scores as if it had this many tiles. */
export const MAX_COUNT = 5;

type Shape = 'line' | 'L' | 'T' | 'plus';

export interface TileMatch {
  colour: Colour;
  /** Unique, and in reading order. */
  cells: Cell[];
  count: number;
  shape: Shape;
  /** Where the runs cross, or the middle of a line. */
  centre: Cell;
}

export function hasMatch({ rows, columns, tiles }: Board): boolean {
  for (let row = 0; row < rows; row++) {
    for (let cell = cellAt(row, 0), end = cell + columns; cell < end; cell++) {
      if (formRun(tiles[cell], tiles[cell + RIGHT], tiles[cell + 2 * RIGHT])) return true;
      if (formRun(tiles[cell], tiles[cell + DOWN], tiles[cell + 2 * DOWN])) return true;
    }
  }
  return false;
}

/** Every match, ordered by first cell and then by colour. */
export function findMatches({ rows, columns, tiles }: Board): TileMatch[] {
  const runs: TileMatch[] = [];
  for (let row = 0; row < rows; row++) findRuns(tiles, cellAt(row, 0), RIGHT, columns, runs);
  for (let column = 0; column < columns; column++) findRuns(tiles, cellAt(0, column), DOWN, rows, runs);
  if (runs.length < 2) return runs;
  return mergeRuns(runs).sort((a, b) => a.cells[0] - b.cells[0] || a.colour - b.colour);
}

function findRuns(tiles: Uint16Array, start: Cell, stride: number, length: number, runs: TileMatch[]): void {
  const end = start + (length - 2) * stride;
  for (let cell = start; cell < end; cell += stride) {
    const pair = tiles[cell + stride] & tiles[cell + 2 * stride] & COLOUR_BITS;
    if (pair === 0) {
      // A run that starts at the next cell would also contain this mismatched pair, so that cell is skipped.
      cell += stride;
    } else if (formRun(tiles[cell], pair, pair)) {
      const run = extendRun(tiles, cell, stride, tiles[cell] & pair);
      runs.push(run);
      // The run's last two cells may be wildcards that start a run of another colour.
      cell = run.cells[run.cells.length - 3];
    }
  }
}

function extendRun(tiles: Uint16Array, inside: Cell, stride: number, colourBit: number): TileMatch {
  let first = inside;
  while (tiles[first - stride] & colourBit) first -= stride;
  const cells = [first, first + stride, first + 2 * stride];
  for (let cell = first + 3 * stride; tiles[cell] & colourBit; cell += stride) cells.push(cell);
  return makeMatch(colourOf(colourBit), cells, 'line', cells[cells.length >> 1]);
}

function makeMatch(colour: Colour, cells: Cell[], shape: Shape, centre: Cell): TileMatch {
  return { colour, cells, count: Math.min(cells.length, MAX_COUNT), shape, centre };
}

function mergeRuns(runs: TileMatch[]): TileMatch[] {
  const matches: TileMatch[] = [];
  while (runs.length > 0) {
    const group = [runs.pop()!];
    // The loop also visits the runs that it adds, which makes merging transitive.
    for (const member of group) {
      for (let index = runs.length - 1; index >= 0; index--) {
        if (cross(member, runs[index])) group.push(...runs.splice(index, 1));
      }
    }
    matches.push(group.length === 1 ? group[0] : joinRuns(group));
  }
  return matches;
}

function cross(a: TileMatch, b: TileMatch): boolean {
  return a.colour === b.colour && a.cells.some((cell) => b.cells.includes(cell));
}

function joinRuns(runs: TileMatch[]): TileMatch {
  const cells: Cell[] = [];
  let crossing = Infinity;
  for (const run of runs) {
    for (const cell of run.cells) {
      if (cells.includes(cell)) crossing = Math.min(crossing, cell);
      else cells.push(cell);
    }
  }
  const ends = runs.filter((run) => run.cells[0] === crossing || run.cells.at(-1) === crossing).length;
  return makeMatch(runs[0].colour, sortCells(cells), (['plus', 'T', 'L'] as const)[ends], crossing);
}
