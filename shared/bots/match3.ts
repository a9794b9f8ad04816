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

/** Bounds a `hard` bot's thinking, however many moves there are. */
const PLAYOUTS_PER_DECISION = 160;
const MAX_SAMPLES = 12;

/** How good an imagined outcome is, given the board that it leaves. */
export type Judge = (outcome: MoveOutcome, after: Board) => number;

/**
 * `easy` takes any legal move. `medium` judges each by its first step, as a person does at a glance. `hard`
 * plays each to its end several times. Refills come from the bot's own dice, never the match's.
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

/** A turn on a board that takes a move at any time. */
export function openTurn({ n, readyAt }: PlayfieldView): Turn {
  return { position: n, allowedAt: 0, shownAt: readyAt };
}

/** A turn on a board that is held for each move's animation, and perhaps until `blockedUntil`. */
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

/** Plays each legal move `samples` times with refills from `random`, and returns what `assess` made of each try. */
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

/** 0 for a board with no bomb, rising steeply as bombs run down. */
export function bombDanger(board: Board): number {
  const bombs = cellsOf(board, (tile) => kindOf(tile) === Kind.bomb);
  return sum(bombs.map((cell) => 2 ** -counterOf(board.tiles[cell])));
}

function firstStepOf(outcome: MoveOutcome): MoveOutcome {
  return { ...outcome, steps: [outcome.steps[0]], score: outcome.steps[0].score };
}
