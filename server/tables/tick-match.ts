import { Pacer } from '../../shared/game/pacer.ts';
import { Random } from '../../shared/game/random.ts';
import { newSecret } from '../platform/ids.ts';
import { LiveMatch } from './live-match.ts';
import type { Answer } from './live-table.ts';
import { occupied, soloSeatOf } from './table.ts';

const PUMP_MS = 50;
/** Added to each timer, because one that fired slightly early would run `pump` twice for the same interval. */
const TIMER_SLACK_MS = 2;
/** A solo game advances only as its player's intents arrive. After this long without any, it is shown as paused. */
const STALL_MS = 750;

/**
 * Runs a match that advances by ticks. It publishes the state 20 times a second, and stores ticks in batches. No ticks
 * are played while a batch is being stored, so a crash loses at most one batch even if the store is slow.
 */
export class TickMatch extends LiveMatch {
  readonly takesInputAtOnce = true;
  private readonly pacer = new Pacer(
    this.match,
    occupied(this.liveTable.table).map(({ skill }) => skill),
    () => new Random(newSecret(), 'bot'),
  );
  private readonly soloSeat = soloSeatOf(this.liveTable.table);
  private readonly recordLateness = this.liveTable.services.metrics.latenessTimer(this.match.time, PUMP_MS);
  private timer: NodeJS.Timeout | undefined;

  canInputWait(): boolean {
    return false;
  }

  /** Buffers intents until their ticks. They are accepted at any time, because the client's clock runs ahead. */
  input(seat: number, input: unknown): Answer {
    const refusal = this.pacer.receive(seat, input);
    this.stopWaiting();
    return Promise.resolve(refusal);
  }

  async resign(seat: number): Answer {
    await this.store();
    const entry = { at: this.pacer.time, seat, event: 'resign' } as const;
    // Any remaining bots keep playing, so the match no longer waits for the player's intents.
    this.stopWaiting();
    return this.pacer.ahead.apply(entry) ?? this.liveTable.record(entry);
  }

  schedule(): void {
    const { clock, match } = this;
    if (this.timer || !clock.running || match.result || this.liveTable.closed) return;
    const next = (Math.floor(clock.now() / PUMP_MS) + 1) * PUMP_MS;
    // After a stall, Node runs timers before it reads sockets. `setImmediate` lets it read waiting intents first.
    this.timer = setTimeout(
      () => setImmediate(() => this.liveTable.enqueue(() => this.pump())),
      clock.until(next) + TIMER_SLACK_MS,
    );
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private stopWaiting(): void {
    if (!this.isPausedFor('inputs')) return;
    this.resume('inputs');
    this.liveTable.refresh();
  }

  /** Plays the ticks that are due, stores or previews them, and sets the next timer. */
  private async pump(): Promise<void> {
    const { pacer, clock, match } = this;
    while (!match.result && clock.countdown === 0) {
      pacer.advance(clock.now(), this.soloSeat);
      // Time spent waiting for a player's intents is not recorded as server lateness.
      this.recordLateness(pacer.waiting ? clock.now() : pacer.time, clock.now());
      const lagMs = clock.now() - pacer.time;
      if (pacer.waiting && lagMs > STALL_MS) {
        this.pause('inputs', pacer.time);
        this.liveTable.refresh();
      }
      const behind = !pacer.waiting && lagMs > PUMP_MS;
      if (pacer.due || !clock.running) await this.store();
      else
        this.liveTable.publish({
          type: 'preview',
          seq: match.seq,
          view: pacer.ahead.view(),
          clock: clock.read(),
        });
      if (!behind) break;
    }
    this.timer = undefined;
    this.schedule();
  }

  private async store(): Promise<void> {
    const entries = this.pacer.takeEntries();
    const refusal = entries.length > 0 && (await this.liveTable.record(...entries));
    if (refusal) throw new Error(`Ticks that were played were refused: ${refusal.message}`);
  }
}
