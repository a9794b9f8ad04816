import type { Refusal } from '../game/refusal.ts';
import type { Board } from './board.ts';
import type { Rules } from './rules.ts';
import { applyShift, checkShift, legalShifts, type Shift } from './shifts.ts';
import { applySwap, checkSwap, legalSwaps, type Swap } from './swaps.ts';

export type Move = Swap | Shift;

export function isSwap(move: Move): move is Swap {
  return 'from' in move;
}

export function checkMove(board: Board, move: Move): Refusal | undefined {
  return isSwap(move) ? checkSwap(board, move) : checkShift(board, move);
}

/** Moves the tiles, without clearing any matches. */
export function applyMove(board: Board, move: Move): void {
  if (isSwap(move)) applySwap(board, move);
  else applyShift(board, move);
}

export function legalMoves(board: Board, moves: Rules['moves'], limit = Infinity): Move[] {
  return moves === 'swap' ? legalSwaps(board, limit) : legalShifts(board, limit);
}

export function hasLegalMove(board: Board, moves: Rules['moves']): boolean {
  return legalMoves(board, moves, 1).length > 0;
}
