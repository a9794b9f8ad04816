import { createRequire } from 'node:module';
import type { Position } from '../../shared/match3/board.ts';
import type { Swap } from '../../shared/match3/swaps.ts';
import { serveCalls } from '../harness/child.ts';
import { COLOUR_COUNT, describeCells, engineCalls, type Puzzle, SIZE, type Task } from './jobs.ts';

type Grid = number[][];
type Matches = Position[][];

interface Match3 {
  Board: { prototype: { shuffle(): void } };
  triples: { find(grid: Grid): Matches; combine(triples: Matches): Matches };
  orbs: {
    evaluate(grid: Grid, matches: Matches, attic: Grid): unknown;
    hasPotentialMatch(grid: Grid): boolean;
  };
}

// This uses the package's plain functions, because its `Board` class would find each step's matches twice.
const { Board, triples, orbs } = createRequire(import.meta.url)('match3') as Match3;

function move({ grid: start, from, to }: Puzzle): Task<Matches> {
  const board = Object.assign(Object.create(Board.prototype) as Match3['Board']['prototype'], {
    orbs: copy(start),
  });
  const attic = copy(start);
  return {
    run() {
      swap(board.orbs, from, to);
      const first = findMatches(board.orbs);
      for (let matches = first; matches.length > 0; matches = findMatches(board.orbs)) {
        const cells = uniqueCells(matches);
        restock(attic, cells);
        orbs.evaluate(board.orbs, [cells], attic);
      }
      if (!orbs.hasPotentialMatch(board.orbs)) board.shuffle();
      return first;
    },
    describe: (first) => ({
      first: describeCells(first.flat()),
      settled: triples.find(board.orbs).length === 0,
    }),
  };
}

function find({ grid: start, from, to }: Puzzle): Task<Matches> {
  const grid = copy(start);
  swap(grid, from, to);
  return { run: () => findMatches(grid), describe: (matches) => describeCells(matches.flat()) };
}

function list({ grid }: Puzzle): Task<Swap[]> {
  return { run: () => legalSwaps(grid), describe: (swaps) => swaps };
}

function findMatches(grid: Grid): Matches {
  return triples.combine(triples.find(grid));
}

/** The package lists no moves, so each swap of two different colours is tried. */
function legalSwaps(grid: Grid): Swap[] {
  const swaps: Swap[] = [];
  const attempt = (from: Position, to: Position): void => {
    if (grid[from[0]][from[1]] === grid[to[0]][to[1]]) return;
    swap(grid, from, to);
    if (triples.find(grid).length > 0) swaps.push({ from, to });
    swap(grid, from, to);
  };
  for (let row = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      if (column + 1 < SIZE) attempt([row, column], [row, column + 1]);
      if (row + 1 < SIZE) attempt([row, column], [row + 1, column]);
    }
  }
  return swaps;
}

/** This swaps in place, because the package's own swap would be slowed by a deep copy of the board. */
function swap(grid: Grid, from: Position, to: Position): void {
  const moved = grid[from[0]][from[1]];
  grid[from[0]][from[1]] = grid[to[0]][to[1]];
  grid[to[0]][to[1]] = moved;
}

/** The package refills from the bottom of a grid that it calls the attic. This renews only the tiles it will take. */
function restock(attic: Grid, cells: Position[]): void {
  const taken = new Array<number>(SIZE).fill(0);
  for (const [, column] of cells) {
    attic[SIZE - ++taken[column]][column] = Math.floor(Math.random() * COLOUR_COUNT);
  }
}

/** The package can put one cell in two matches, and then refills too many cells or throws. */
function uniqueCells(matches: Matches): Position[] {
  if (matches.length === 1) return matches[0];
  return [...new Map(matches.flat().map((cell) => [cell[0] * SIZE + cell[1], cell])).values()];
}

function copy(grid: Grid): Grid {
  return grid.map((row) => row.slice());
}

const calls = engineCalls({ move, find, list });
export type PeerCalls = typeof calls;
serveCalls(calls);
