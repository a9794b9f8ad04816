import type { Random } from '../game/random.ts';
import type { Refusal } from '../game/refusal.ts';
import { fireChain, fireCombination, hit, type Strike } from './blasts.ts';
import { type Board, type Cell, cellOf, sortCells } from './board.ts';
import { countBombsDown } from './bombs.ts';
import { collect, type Haul, survivesHit } from './collection.ts';
import { createSpecials } from './creation.ts';
import { drawRefill, shuffleBoard, shuffleIfDead } from './dealing.ts';
import { findMatches, hasMatch, type TileMatch } from './detection.ts';
import { applyMove, checkMove, isSwap, type Move } from './moves.ts';
import type { Rules } from './rules.ts';
import { clearAndDrop, type VisibleStep } from './steps.ts';
import { isCombination, type Swap } from './swaps.ts';
import { FRESH, Kind, kindOf, type Tile, WILDCARD } from './tiles.ts';

const MAX_STEPS = 64;
/** When a swap's cascade reaches this step, one of the step's refills is a wildcard. */
const REWARD_STEP = 4;

export interface Step extends VisibleStep, Haul {
  matches: TileMatch[];
}

export interface MoveOutcome {
  move: Move;
  steps: Step[];
  score: number;
  exploded: boolean;
  shuffled: boolean;
}

/**
 * Plays a move and all its cascades, in place, on a settled board (one with no matches). A refused move changes nothing
 * and draws no random number. If the move `meetsGoal`, bombs do not count down.
 */
export function playMove(
  board: Board,
  move: Move,
  rules: Rules,
  random: Random,
  meetsGoal?: (steps: Step[]) => boolean,
): MoveOutcome | Refusal {
  const refusal = checkMove(board, move);
  if (refusal) return refusal;
  applyMove(board, move);

  const steps: Step[] = [];
  let score = 0;
  while (steps.length < MAX_STEPS) {
    const swap = steps.length === 0 && isSwap(move) ? move : undefined;
    const step = playStep(board, steps.length + 1, swap, rules, random);
    if (!step) break;
    steps.push(step);
    score += step.score;
  }
  const cutShort = steps.length === MAX_STEPS && hasMatch(board);
  if (cutShort) shuffleBoard(board, rules, random);

  const won = meetsGoal?.(steps) ?? false;
  const exploded = countBombsDown(board, won);
  const shuffled = cutShort || (!won && !exploded && shuffleIfDead(board, rules, random));
  return { move, steps, score, exploded, shuffled };
}

function playStep(
  board: Board,
  number: number,
  swap: Swap | undefined,
  rules: Rules,
  random: Random,
): Step | undefined {
  const strike: Strike = { cells: [], blasts: [] };
  let matches: TileMatch[] = [];
  if (swap && isCombination(board.tiles[cellOf(swap.from)], board.tiles[cellOf(swap.to)])) {
    fireCombination(board, strike, cellOf(swap.from), cellOf(swap.to), random);
  } else {
    matches = findMatches(board);
    if (matches.length === 0) return undefined;
    for (const match of matches) for (const cell of match.cells) hit(board, strike, cell);
    fireChain(board, strike, 0, random);
  }

  const removed: Cell[] = [];
  const cracked: Cell[] = [];
  for (const cell of sortCells(strike.cells)) (survivesHit(board.tiles[cell]) ? cracked : removed).push(cell);

  const { collected, score } = collect(board, matches, removed, number);
  const created = rules.moves === 'swap' ? createSpecials(matches, removed, swap) : [];
  const gaps = clearAndDrop(board, removed, cracked, created);
  const refills = refill(board, gaps, number === REWARD_STEP && rules.moves === 'swap', rules, random);
  return { matches, blasts: strike.blasts, removed, cracked, created, refills, collected, score };
}

function refill(board: Board, gaps: Cell[], rewarded: boolean, rules: Rules, random: Random): Tile[] {
  const reward = rewarded && gaps.length > 0 ? random.pick(gaps) : undefined;
  const refills: Tile[] = [];
  for (const cell of gaps) {
    const tile = cell === reward ? WILDCARD : drawRefill(rules, random);
    board.tiles[cell] = kindOf(tile) === Kind.bomb ? tile | FRESH : tile;
    refills.push(tile);
  }
  return refills;
}
