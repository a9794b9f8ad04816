import type { Fields } from '../game/mode.ts';
import { Random } from '../game/random.ts';
import { Refusal } from '../game/refusal.ts';
import { type Board, cloneBoard } from './board.ts';
import { dealBoard } from './dealing.ts';
import { type MoveSteps, packSteps } from './move-steps.ts';
import type { Move } from './moves.ts';
import { packBoard } from './notation.ts';
import { animationMs, type Pace } from './pacing.ts';
import { type MoveOutcome, playMove, type Step } from './resolution.ts';
import type { Rules } from './rules.ts';

/** A move with the `n` of the board that it was made on, so that a stale or repeated move can be refused. */
export type Numbered<M extends Move> = M & { n: number };

export interface PlayfieldView {
  board: string;
  /** How many times the board has changed. */
  n: number;
  /** The packed `MoveSteps` of the move that produced this board, or empty if no move did. */
  account: string;
  /** When that move's animation ends. */
  readyAt: number;
}

export const PLAYFIELD_FIELDS: Fields<PlayfieldView> = {
  board: 'string',
  n: 'number',
  account: 'string',
  readyAt: 'number',
};

interface Hooks {
  meetsGoal?: (steps: Step[]) => boolean;
  /** Changes the board further, as part of the same move. */
  afterwards?: (outcome: MoveOutcome) => void;
}

/** A board in a match, with its own random refills, a count of its changes, and the steps of its last move. */
export class Playfield {
  n = 0;
  readyAt = 0;
  private lastMove: MoveSteps | undefined;
  private shown: PlayfieldView | undefined;
  readonly board: Board;
  readonly rules: Rules;
  readonly random: Random;
  private readonly pace: Pace;

  constructor(board: Board, rules: Rules, random: Random, pace: Pace) {
    this.board = board;
    this.rules = rules;
    this.random = random;
    this.pace = pace;
  }

  checkFresh({ n }: Numbered<Move>): Refusal | undefined {
    return n === this.n
      ? undefined
      : new Refusal('stale', `That move was for board ${n}, and this is ${this.n}.`);
  }

  /** Plays a move, but refuses it until the last animation has ended, so a client gains nothing by skipping that. */
  playHeld(move: Numbered<Move>, at: number, hooks?: Hooks): MoveOutcome | Refusal {
    const stale = this.checkFresh(move);
    if (stale) return stale;
    if (at < this.readyAt)
      return new Refusal('locked', `The board is still moving, for ${this.readyAt - at} ms more.`);
    return this.play(move, at, hooks);
  }

  play(move: Move, at: number, { meetsGoal, afterwards }: Hooks = {}): MoveOutcome | Refusal {
    const outcome = playMove(this.board, move, this.rules, this.random, meetsGoal);
    if (outcome instanceof Refusal) return outcome;
    afterwards?.(outcome);
    this.advance(at, outcome);
    return outcome;
  }

  /** Records a change to the board. */
  advance(at: number, lastMove?: MoveSteps): void {
    this.n++;
    this.lastMove = lastMove;
    this.readyAt = at + (lastMove ? animationMs(lastMove, this.pace) : 0);
  }

  view(): PlayfieldView {
    const { n, readyAt, lastMove } = this;
    if (this.shown?.n !== n) {
      this.shown = {
        board: packBoard(this.board),
        n,
        account: lastMove ? packSteps(lastMove) : '',
        readyAt,
      };
      // The steps are many small objects. Dropping them once packed saves memory on a server with thousands of boards.
      this.lastMove = undefined;
    }
    return this.shown;
  }
}

export interface Layout {
  rows: number;
  columns: number;
  pace: Pace;
}

/**
 * Gives every seat the same starting board. Refills differ by seat, or a slower player could preview them on a rival's
 * board.
 */
export function dealPlayfields(seats: number, size: Layout, rules: Rules, seed: string): Playfield[] {
  const board = dealBoard(size.rows, size.columns, rules, new Random(seed, 'deal'));
  return Array.from(
    { length: seats },
    (_, seat) => new Playfield(cloneBoard(board), rules, new Random(seed, `refills ${seat}`), size.pace),
  );
}
