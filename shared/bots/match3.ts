import type { Skill, Turn } from '../game/mode.ts';
import type { Random } from '../game/random.ts';
import { sum } from '../game/sum.ts';
import { type Board, cellsOf, cloneBoard } from '../match3/board.ts';
import { legalMoves, type Move } from '../match3/moves.ts';
import { unpackBoard } from '../match3/notation.ts';
import type { Numbered, PlayfieldView } from '../match3/playfield.ts';
import { type MoveOutcome, playMove } from '../match3/resolution.ts';
import type { Rules } from '../match3/rules.ts';
import { counterOf, Kind, kindOf } from '../match3/tiles.ts';

/** Roughly how many moves a `hard` bot simulates for one decision, which limits its CPU time. */
const PLAYOUTS_PER_DECISION = 160;
const MAX_SAMPLES = 12;

/** An evaluation function: rates a simulated outcome and the board that it leaves. Higher is better. */
export type Judge = (outcome: MoveOutcome, after: Board) => number;

/**
 * Chooses a bot's move. `easy` picks a random legal move. `medium` rates each move by its first step, ignoring
 * cascades. `hard` simulates each move to its end several times. Simulated refills come from the bot's own random
 * stream, never from the match's.
 */
export function chooseMove<M extends Move>(
  field: PlayfieldView,
  rules: Rules,
  skill: Skill,
  random: Random,
  judge: Judge,
): Numbered<M> {
  const board = unpackBoard(field.board);
  const moves = legalMoves(board, rules.moves);
  const candidates = skill === 'easy' ? moves : bestMoves(board, moves, rules, skill, random, judge);
  return { n: field.n, ...(random.pick(candidates) as M) };
}

/** The turn for a board that accepts a move at any time, even during an animation. */
export function openTurn({ n, readyAt }: PlayfieldView): Turn {
  return { position: n, allowedAt: 0, shownAt: readyAt };
}

/** The turn for a board that accepts no move until its animation ends and `blockedUntil` has passed. */
export function heldTurn({ n, readyAt }: PlayfieldView, blockedUntil = 0): Turn {
  return { position: n, allowedAt: Math.max(readyAt, blockedUntil), shownAt: readyAt };
}

function bestMoves(
  board: Board,
  moves: Move[],
  rules: Rules,
  skill: Skill,
  random: Random,
  judge: Judge,
): Move[] {
  const samples =
    skill === 'hard' ? Math.min(Math.ceil(PLAYOUTS_PER_DECISION / moves.length), MAX_SAMPLES) : 1;
  const glance: Judge = (outcome, after) => judge(firstStepOf(outcome), after);
  const worths = imagine(board, moves, rules, samples, random, skill === 'hard' ? judge : glance).map(sum);
  const best = Math.max(...worths);
  return moves.filter((_, index) => worths[index] === best);
}

/** Simulates each move `samples` times with refills from `random`, and returns the result of `assess` for each try. */
export function imagine<T>(
  board: Board,
  moves: readonly Move[],
  rules: Rules,
  samples: number,
  random: Random,
  assess: (outcome: MoveOutcome, after: Board) => T,
): T[][] {
  const imagined = cloneBoard(board);
  return moves.map((move) => {
    const tries: T[] = [];
    while (tries.length < samples) {
      imagined.tiles.set(board.tiles);
      tries.push(assess(playMove(imagined, move, rules, random) as MoveOutcome, imagined));
    }
    return tries;
  });
}

/** Rates the danger from bombs. It is 0 with no bombs, and each bomb's share doubles as its counter drops by one. */
export function bombDanger(board: Board): number {
  const bombs = cellsOf(board, (tile) => kindOf(tile) === Kind.bomb);
  return sum(bombs.map((cell) => 2 ** -counterOf(board.tiles[cell])));
}

function firstStepOf(outcome: MoveOutcome): MoveOutcome {
  return { ...outcome, steps: [outcome.steps[0]], score: outcome.steps[0].score };
}
