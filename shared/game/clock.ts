/** A match's clock as it is sent to clients. While `clock` is below `startsAt`, a countdown is running. */
export interface ClockReading {
  clock: number;
  startsAt: number;
}

/** Converts monotonic real time into match time, which does not advance during pauses and countdowns. */
export class MatchClock {
  /** The real time at which the clock would have read 0. It is undefined while the clock is stopped. */
  private origin: number | undefined;
  private startsAt = 0;
  private readonly realTime: () => number;

  constructor(realTime: () => number) {
    this.realTime = realTime;
  }

  get running(): boolean {
    return this.origin !== undefined;
  }

  /** Milliseconds until play starts or resumes, or 0. */
  get countdown(): number {
    return Math.max(this.startsAt - this.reading(), 0);
  }

  now(): number {
    return Math.max(this.reading(), this.startsAt);
  }

  /** The real time left until the match time `at`, which is infinite while the clock is stopped. */
  until(at: number): number {
    return this.running ? Math.max(Math.max(at, this.startsAt) - this.reading(), 0) : Infinity;
  }

  read(): ClockReading {
    return { clock: this.reading(), startsAt: this.startsAt };
  }

  stopAt(time: number): void {
    this.origin = undefined;
    this.startsAt = time;
  }

  start(countdownMs: number): void {
    this.origin = this.realTime() + countdownMs - this.startsAt;
  }

  /**
   * Synchronises with a remote clock. Every reading is delayed by the network, so until the clock next stops, the
   * reading with the least delay is kept as the most accurate.
   */
  follow({ clock, startsAt }: ClockReading, running: boolean): void {
    const earlier = startsAt === this.startsAt ? this.origin : undefined;
    this.stopAt(startsAt);
    if (running) this.origin = Math.min(this.realTime() - clock, earlier ?? Infinity);
  }

  private reading(): number {
    return this.origin === undefined ? this.startsAt : Math.floor(this.realTime() - this.origin);
  }
}
