import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import type { Metrics } from '../operator/metrics.ts';
import type { TaskQueue } from '../queue.ts';

/** What a session lends to its driver. */
export interface DriverHost {
  queue: TaskQueue;
  metrics: Metrics;
  /** In a solo game, the seat of its player. */
  soloSeat: number | undefined;
  /** Shows that the driver has paused or resumed the match. */
  refresh(): void;
  /** Applies entries, stores them and shows them, in that order. For tasks in the queue. A refusal of any but the first is a fault. */
  record(...entries: Entry[]): Promise<Refusal | undefined>;
  /** Shows the players a position that is not stored yet. */
  preview(ahead: Match): void;
}

/** Paces a live match: it decides what goes into the log, and when. */
export interface Driver {
  /** Whether `input` stores nothing, and so must not wait in the queue behind a commit. */
  readonly takesInputAtOnce: boolean;
  /** Whether an input that comes now would have the same outcome after a wait for the next commit. */
  canInputWait(): boolean;
  input(seat: number, input: unknown): Promise<Refusal | undefined>;
  resign(seat: number): Promise<Refusal | undefined>;
  /** Sets the timer again, after any change to the match or its clock. */
  schedule(): void;
  stop(): void;
}
