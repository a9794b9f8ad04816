import type { Skill } from '../../shared/game/mode.ts';
import { Pacer } from '../../shared/game/pacer.ts';
import { Random } from '../../shared/game/random.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import { newSecret } from '../ids.ts';
import type { Driver, DriverHost } from './driver.ts';
import type { LiveMatch } from './live-match.ts';

const PUMP_MS = 50;
/** A timer can fire a little early, which would pump twice. */
const TIMER_SLACK_MS = 2;
/** A solo game never runs ahead of its player's intents. After this long without them, it also shows a pause. */
const STALL_MS = 750;

/**
 * Paces a match that advances by ticks. It shows them 20 times a second, and stores them in batches. Nothing is
 * played while a batch is being stored, so a slow store never leaves more than one batch to lose.
 */
export class TickDriver implements Driver {
  readonly takesInputAtOnce = true;
  private readonly pacer: Pacer;
  private readonly timeBeats: (played: number, now: number) => void;
  private timer: NodeJS.Timeout | undefined;
  private readonly live: LiveMatch;
  private readonly host: DriverHost;

  constructor(live: LiveMatch, skills: (Skill | undefined)[], host: DriverHost) {
    this.live = live;
    this.host = host;
    this.pacer = new Pacer(live.match, skills, () => new Random(newSecret(), 'bot'));
    this.timeBeats = host.metrics.beatTimer(live.match.time, PUMP_MS);
  }

  canInputWait(): boolean {
    return false;
  }

  /** Intents only wait for their ticks, so they are taken at any time: a player's clock leads this one. */
  input(seat: number, input: unknown): Promise<Refusal | undefined> {
    const refusal = this.pacer.receive(seat, input);
    this.stopWaiting();
    return Promise.resolve(refusal);
  }

  async resign(seat: number): Promise<Refusal | undefined> {
    await this.store();
    const entry = { at: this.pacer.time, seat, event: 'resign' } as const;
    // Any bots that are left play on, and need no intents.
    this.stopWaiting();
    return this.pacer.ahead.apply(entry) ?? this.host.record(entry);
  }

  schedule(): void {
    const { clock, match } = this.live;
    if (this.timer || !clock.running || match.result || this.host.queue.closed) return;
    const next = (Math.floor(clock.now() / PUMP_MS) + 1) * PUMP_MS;
    // After a stall, Node runs timers before it reads sockets. Intents that have arrived must not count as late.
    this.timer = setTimeout(
      () => setImmediate(() => this.host.queue.add(() => this.pump())),
      clock.until(next) + TIMER_SLACK_MS,
    );
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private stopWaiting(): void {
    if (!this.live.isPausedFor('inputs')) return;
    this.live.resume('inputs');
    this.host.refresh();
  }

  private async pump(): Promise<void> {
    const { pacer } = this;
    const { clock, match } = this.live;
    while (!match.result && clock.countdown === 0) {
      pacer.advance(clock.now(), this.host.soloSeat);
      // Waiting for a player is no lateness of the server's.
      this.timeBeats(pacer.waiting ? clock.now() : pacer.time, clock.now());
      const lagMs = clock.now() - pacer.time;
      if (pacer.waiting && lagMs > STALL_MS) {
        this.live.pause('inputs', pacer.time);
        this.host.refresh();
      }
      const behind = !pacer.waiting && lagMs > PUMP_MS;
      if (pacer.due || !clock.running) await this.store();
      else this.host.preview(pacer.ahead);
      if (!behind) break;
    }
    this.timer = undefined;
    this.schedule();
  }

  private async store(): Promise<void> {
    const entries = this.pacer.takeEntries();
    const refusal = entries.length > 0 && (await this.host.record(...entries));
    if (refusal) throw new Error(`Ticks that were played were refused: ${refusal.message}`);
  }
}
