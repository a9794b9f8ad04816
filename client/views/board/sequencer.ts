import type { Board } from '../../../shared/match3/board.ts';
import { packSteps, unpackSteps } from '../../../shared/match3/move-steps.ts';
import { checkMove, type Move } from '../../../shared/match3/moves.ts';
import { unpackBoard } from '../../../shared/match3/notation.ts';
import type { Animator } from './animator.ts';
import type { BoardFrame, BoardOptions } from './contract.ts';
import { travelOf } from './geometry.ts';

const MAX_QUEUED = 3;
const HURRIED_RATE = 3.5;
/** A move is undone on screen if its frame takes longer than this, so that a lost response cannot freeze the board. */
const TIMEOUT_MS = 5000;
/** How far a frozen tile moves before it springs back, in cells. */
const FROZEN_GIVE = 0.15;

/** The player's own move, shown before the server has answered. */
interface Pending {
  move: Move;
  travel: number;
  refused: boolean;
}

/**
 * Orders the animations of the server's frames and of the player's own moves. It skips animation when it falls behind,
 * so that the view always ends on the newest frame.
 */
export class MoveSequencer {
  readonly queued: Move[] = [];
  /** The board of `shown`. */
  board: Board;
  /** The frame that is on screen, or that the running animation ends on. */
  private shown: BoardFrame;
  private pending: Pending | undefined;
  latest: BoardFrame;
  private readonly animator: Animator;
  private readonly options: BoardOptions;
  private readonly onChange: () => void;

  constructor(latest: BoardFrame, animator: Animator, options: BoardOptions, onChange: () => void) {
    this.latest = latest;
    this.animator = animator;
    this.options = options;
    this.onChange = onChange;
    this.shown = latest;
    this.board = unpackBoard(latest.board);
  }

  get resting(): boolean {
    return !this.animator.timeline.busy && !this.pending;
  }

  /** The animation speed. It is above 1 while a newer frame is waiting for the running animation to end. */
  get rate(): number {
    return this.latest.n > this.shown.n && !this.pending ? HURRIED_RATE : 1;
  }

  receive(frame: BoardFrame): void {
    const { key, n, board } = this.latest;
    this.latest = frame;
    if (!frame.canMove || frame.key !== key) this.queued.length = 0;
    if (frame.key === key && frame.n === n && frame.board === board) return this.onChange();
    const follows = frame.key === key && frame.n === n + 1 && n === this.shown.n;
    if (!follows || document.hidden) this.snap();
    else this.proceed();
  }

  snap(): void {
    this.pending = undefined;
    this.adoptLatest();
    this.animator.snap(this.board);
    this.proceed();
  }

  /** Plays the player's move, or queues it if the board is busy. `dragged` is how many cells a line was dragged. */
  submit(move: Move, dragged?: number): void {
    if (this.resting) this.attempt(move, dragged);
    else if (this.queued.push(move) > MAX_QUEUED) this.queued.shift();
    else this.options.say('Move queued.');
    this.onChange();
  }

  /** Slides a dragged line back without making a move. */
  putBack(move: Move, dragged: number): void {
    if (this.resting) this.slide(move, dragged, 0);
    this.onChange();
  }

  /** Discards the moves that have not yet been shown or sent. */
  stop(): void {
    this.pending = undefined;
    this.queued.length = 0;
    this.animator.timeline.clear();
  }

  private proceed(): void {
    if (!this.animator.timeline.busy) {
      if (this.latest.n !== this.shown.n) this.playLatest();
      else if (!this.pending) this.rest();
      else if (this.pending.refused) this.takeBack(this.pending);
    }
    this.onChange();
  }

  private playLatest(): void {
    const { pending, board: before, animator } = this;
    this.pending = undefined;
    this.adoptLatest();
    const steps = this.shown.steps === '' ? undefined : unpackSteps(this.shown.steps);
    animator.reveal(before, steps ? before : this.board);
    if (!steps) return this.proceed();

    const resolve = (): void => animator.resolve(before, steps, this.board, () => this.proceed());
    if (!pending) animator.slide(steps.move, 0, travelOf(before, steps.move), resolve);
    else if (isSameMove(pending.move, steps.move)) resolve();
    else this.snap();
  }

  private rest(): void {
    this.animator.reveal(this.board, this.board);
    const next = this.queued.shift();
    if (next) this.attempt(next);
  }

  private attempt(move: Move, dragged?: number): void {
    const travel = dragged === undefined ? travelOf(this.board, move) : Math.round(dragged);
    const refusal = checkMove(this.board, move);
    if (refusal) {
      const frozen = refusal.code === 'frozen';
      this.options.say(frozen ? 'A frozen tile cannot move.' : 'That makes no match.');
      this.options.play('refuse');
      if (dragged !== undefined) return this.slide(move, dragged, 0);
      const turn = frozen ? FROZEN_GIVE : travel;
      return this.animator.slide(move, 0, turn, () => this.slide(move, turn, 0));
    }
    const pending = { move, travel, refused: false };
    this.pending = pending;
    this.options.play('swap');
    this.slide(move, dragged ?? 0, travel);

    const refuse = (): void => {
      pending.refused = true;
      if (this.pending === pending) this.proceed();
    };
    setTimeout(refuse, TIMEOUT_MS);
    this.options.onMove(move).then((accepted) => accepted || refuse(), refuse);
  }

  private takeBack({ move, travel }: Pending): void {
    this.pending = undefined;
    this.options.play('refuse');
    this.slide(move, travel, 0);
  }

  private slide(move: Move, from: number, to: number): void {
    this.animator.slide(move, from, to, () => this.proceed());
  }

  private adoptLatest(): void {
    this.shown = this.latest;
    this.board = unpackBoard(this.latest.board);
  }
}

function isSameMove(a: Move, b: Move): boolean {
  const text = (move: Move): string => packSteps({ move, steps: [], shuffled: false });
  return text(a) === text(b);
}
