import { randomUUID } from 'node:crypto';
import { Random } from '../../shared/game/random.ts';
import { type Board, cellAt, emptyBoard, positionOf } from '../../shared/match3/board.ts';
import { findMatches, hasMatch, type TileMatch } from '../../shared/match3/detection.ts';
import { type MoveOutcome, playMove } from '../../shared/match3/resolution.ts';
import { evenPalette, SPAWNS, type Rules } from '../../shared/match3/rules.ts';
import { applySwap, legalSwaps, type Swap } from '../../shared/match3/swaps.ts';
import { makeTile } from '../../shared/match3/tiles.ts';
import { serveCalls } from '../harness/child.ts';
import { COLOUR_COUNT, describeCells, engineCalls, type Puzzle, SIZE, type Task } from './jobs.ts';

/** At this level refills bring every kind of special tile. */
const RULES: Rules = {
  moves: 'swap',
  level: SPAWNS.bomb.fromLevel,
  palette: evenPalette(COLOUR_COUNT),
  spawns: SPAWNS,
};
const random = new Random(randomUUID(), 'refills');

function move({ grid, from, to }: Puzzle): Task<MoveOutcome> {
  const board = boardOf(grid);
  const swap = { from, to };
  return {
    run: () => playMove(board, swap, RULES, random) as MoveOutcome,
    describe: ({ steps }) => ({ first: describeMatches(steps[0].matches), settled: !hasMatch(board) }),
  };
}

function find({ grid, from, to }: Puzzle): Task<TileMatch[]> {
  const board = boardOf(grid);
  applySwap(board, { from, to });
  return { run: () => findMatches(board), describe: describeMatches };
}

function list({ grid }: Puzzle): Task<Swap[]> {
  const board = boardOf(grid);
  return { run: () => legalSwaps(board), describe: (swaps) => swaps };
}

function boardOf(grid: number[][]): Board {
  const board = emptyBoard(SIZE, SIZE);
  grid.forEach((colours, row) =>
    board.tiles.set(
      colours.map((colour) => makeTile(colour)),
      cellAt(row, 0),
    ),
  );
  return board;
}

function describeMatches(matches: TileMatch[]): string[] {
  return describeCells(matches.flatMap(({ cells }) => cells.map(positionOf)));
}

const calls = engineCalls({ move, find, list });
export type OurCalls = typeof calls;
serveCalls(calls);
