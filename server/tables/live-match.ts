import { BotPlayer, nextMover } from '../../shared/bots/player.ts';
import { MatchClock } from '../../shared/game/clock.ts';
import { type Match, MATCH_OVER } from '../../shared/game/match.ts';
import { Random } from '../../shared/game/random.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Pause } from '../../shared/protocol/state.ts';
import { newSecret } from '../platform/ids.ts';
import type { Answer, LiveTable } from './live-table.ts';
import { occupied } from './table.ts';

/** Within this time of a deadline or a bot's move, inputs are not delayed. It far exceeds the wait for a commit. */
const DEADLINE_MARGIN_MS = 1000;

/** `inputs` is for a solo player who is connected, but whose inputs have stopped. Clients see it as `players`. */
type PauseReason = Pause | 'inputs';

/** A match in play. It keeps the match's clock, and decides what goes into the log and when. */
export abstract class LiveMatch {
  readonly match: Match;
  readonly clock = new MatchClock(() => performance.now());
  protected readonly liveTable: LiveTable;
  private readonly pauses = new Set<PauseReason>();
  private readonly countdownMs: number;

  /** Whether `input` stores nothing, and so need not wait in the table's queue. */
  abstract readonly takesInputAtOnce: boolean;
  /** Whether an input that comes now would have the same outcome after a wait for the next commit. */
  abstract canInputWait(): boolean;
  abstract input(seat: number, input: unknown): Answer;
  abstract resign(seat: number): Answer;
  /** Sets the timer again, after any change to the match or its clock. */
  abstract schedule(): void;
  abstract stop(): void;

  constructor(liveTable: LiveTable, match: Match, countdownMs: number) {
    this.liveTable = liveTable;
    this.match = match;
    this.countdownMs = countdownMs;
    // The time since the last entry was never stored, so a rebuilt match resumes from the time of that entry.
    this.clock.stopAt(match.time);
  }

  get paused(): Pause | '' {
    const reason = [...this.pauses].at(-1) ?? '';
    return reason === 'inputs' ? 'players' : reason;
  }

  isPausedFor(reason: PauseReason): boolean {
    return this.pauses.has(reason);
  }

  pause(reason: PauseReason, at = this.clock.now()): void {
    this.pauses.add(reason);
    this.clock.stopAt(at);
  }

  /** Starts the countdown, unless another reason for a pause remains. */
  resume(reason?: PauseReason): void {
    if (reason) this.pauses.delete(reason);
    if (this.pauses.size === 0 && !this.clock.running) this.clock.start(this.countdownMs);
  }

  /** Adds or removes a reason for pausing. It does nothing if that reason is already in the requested state. */
  setPaused(reason: PauseReason, paused: boolean): void {
    if (paused !== this.isPausedFor(reason)) this[paused ? 'pause' : 'resume'](reason);
  }
}

/** Runs a match that advances by moves. It timestamps each input, and sets a timer for deadlines and bots' moves. */
export class MoveMatch extends LiveMatch {
  readonly takesInputAtOnce = false;
  private readonly bots = occupied(this.liveTable.table).flatMap(({ skill }, seat) =>
    skill ? new BotPlayer(this.match.setup, seat, skill, new Random(newSecret(), 'bot')) : [],
  );
  private nextWake: { at: number; timer: NodeJS.Timeout } | undefined;

  canInputWait(): boolean {
    return this.clock.until(this.nextDue()) > DEADLINE_MARGIN_MS;
  }

  input(seat: number, input: unknown): Answer {
    const at = this.clock.now();
    if (at >= this.match.deadline) return this.recordTimeouts().then(() => this.input(seat, input));
    const refusal = this.match.result ? MATCH_OVER : this.checkRunning();
    return refusal ? Promise.resolve(refusal) : this.liveTable.record({ at, seat, input });
  }

  async resign(seat: number): Answer {
    const at = await this.recordTimeouts();
    return this.match.result ? MATCH_OVER : this.liveTable.record({ at, seat, event: 'resign' });
  }

  schedule(): void {
    const at = this.nextDue();
    const wait = this.clock.until(at);
    if (wait === Infinity || this.match.result || this.liveTable.closed) return this.stop();
    // Most moves postpone the deadline. Letting the old timer fire early is cheaper than replacing it each time.
    if (this.nextWake && this.nextWake.at <= at) return;
    this.stop();
    const onTimer = (): void => {
      this.nextWake = undefined;
      this.liveTable.enqueue(() => this.wake());
    };
    this.nextWake = { at, timer: setTimeout(onTimer, wait) };
  }

  stop(): void {
    clearTimeout(this.nextWake?.timer);
    this.nextWake = undefined;
  }

  private checkRunning(): Refusal | undefined {
    if (!this.clock.running) return new Refusal('paused', 'The match is paused.');
    return this.clock.countdown > 0 ? new Refusal('paused', 'The countdown is still running.') : undefined;
  }

  private async wake(): Promise<void> {
    const at = await this.recordTimeouts();
    const next = this.match.result || this.checkRunning() ? undefined : this.nextBot();
    if (next && next.at <= at) {
      const refusal = await this.liveTable.record({
        at,
        seat: next.bot.seat,
        input: next.bot.move(this.match.view()),
      });
      if (refusal) throw new Error(`A bot made an illegal move: ${refusal.message}`);
    }
    this.schedule();
  }

  /** Records every timeout that is due, and returns the current match time. */
  private async recordTimeouts(): Promise<number> {
    for (;;) {
      const now = this.clock.now();
      const { deadline } = this.match;
      if (now < deadline) return now;
      const refusal = await this.liveTable.record({ at: deadline, event: 'timeout' });
      if (refusal) throw new Error(`A time-out was refused: ${refusal.message}`);
    }
  }

  private nextDue(): number {
    return Math.min(this.match.deadline, this.nextBot()?.at ?? Infinity);
  }

  private nextBot(): ReturnType<typeof nextMover> {
    return this.bots.length > 0 ? nextMover(this.bots, this.match.view(), this.clock.now()) : undefined;
  }
}
