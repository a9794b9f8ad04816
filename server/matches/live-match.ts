import { MatchClock } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Pause } from '../../shared/protocol/state.ts';

/** `inputs` is a solo player who is connected, but whose inputs have stopped. Clients see it as `players`. */
type PauseReason = Pause | 'inputs';

/** A match in play, with its clock and the reasons that the clock may be stopped. */
export class LiveMatch {
  readonly clock = new MatchClock(() => performance.now());
  private readonly pauses = new Set<PauseReason>();
  readonly match: Match;
  private readonly countdownMs: number;

  constructor(match: Match, countdownMs: number) {
    this.match = match;
    this.countdownMs = countdownMs;
    // Time since the last entry was never stored, so a rebuilt match gives it back.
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

  /** Pauses or resumes for a reason, if that is a change. */
  setPaused(reason: PauseReason, paused: boolean): void {
    if (paused !== this.isPausedFor(reason)) this[paused ? 'pause' : 'resume'](reason);
  }

  checkOpen(): Refusal | undefined {
    if (!this.clock.running) return new Refusal('paused', 'The match is paused.');
    return this.clock.countdown > 0 ? new Refusal('paused', 'The countdown is still running.') : undefined;
  }

  /** The time-out that must go into the log before anything else that happens at `now`. */
  overdue(now: number): Entry | undefined {
    const { deadline } = this.match;
    return now >= deadline ? { at: deadline, event: 'timeout' } : undefined;
  }
}
