import type { MatchClock } from '../game/clock.ts';
import type { Intents, TickField, Ticking } from '../game/mode.ts';
import { MOST_TICKS_AT_ONCE, TICKS_PER_SECOND, ticksIn } from '../game/ticks.ts';

/** Sends at most 25 messages a second, which leaves room under the server's rate limit for a burst after a stall. */
const SEND_MS = 40;
/** How early intents should reach the server. Together with `WINDOW`, this absorbs a network stall of 200 ms. */
const MARGIN_MS = 100;
const MOST_LEAD_MS = 700;
/** The largest fraction by which the game may speed up or slow down while `leadMs` is being adjusted. */
const SLEW = 0.05;
/** One message in this many requests a reply, to measure the round trip. A reply costs as much to send as a patch. */
const TIMED_EVERY = 5;
const ROUND_TRIPS_KEPT = 20;
/** Prediction stops when this many ticks have not been confirmed by the server. */
const MOST_UNCONFIRMED = 90;

/** How often to send an empty message while the match is paused for its players, to show that this one is present. */
const PRESENCE_MS = 500;

/** What the predictor needs from the connection. */
interface Uplink<Intent> {
  clock: MatchClock;
  /** A monotonic clock, in milliseconds. */
  now: () => number;
  /** Sends a message, and resolves when the server has replied. */
  ask: (message: Intents<Intent>) => Promise<unknown>;
  /** Sends a message without requesting a reply. */
  tell: (message: Intents<Intent>) => void;
  /** Whether the match is paused because it is waiting for its players. */
  isAwaited?: () => boolean;
}

/** Client-side prediction: runs the player's own field ahead of the server, and corrects it from the server's state. */
export class Predictor<Field extends TickField = TickField, Intent = unknown> {
  field: Field;
  /** How much of the next tick has passed, from 0 to 1. */
  fraction = 0;
  /** The intents for the last ticks of `field`, which the server has not confirmed. */
  private pending: Intent[] = [];
  private sentTo = 0;
  private sentAt = -Infinity;
  private posted = 0;
  private advancedAt: number;
  /** How far ahead of the match clock the field is played. */
  private leadMs = MARGIN_MS;
  private roundTrips: number[] = [];
  private readonly ticks: Ticking<unknown, unknown, unknown, Field, Intent>;
  private readonly settings: unknown;
  private readonly uplink: Uplink<Intent>;

  constructor(
    ticks: Ticking<unknown, unknown, unknown, Field, Intent>,
    settings: unknown,
    seat: unknown,
    uplink: Uplink<Intent>,
  ) {
    this.ticks = ticks;
    this.settings = settings;
    this.uplink = uplink;
    this.field = ticks.restore(seat);
    this.advancedAt = uplink.now();
    // An empty message measures the round trip before play begins.
    this.post({ tick: this.field.tick + 1, intents: [] });
  }

  /**
   * Resets the field to the server's state, and replays the unconfirmed intents on it. There are none to replay if the
   * server is ahead, as happens when the tab is hidden.
   */
  confirm(seat: unknown): void {
    const field = this.ticks.restore(seat);
    const unconfirmed = this.field.tick - field.tick;
    const intents = unconfirmed > 0 ? this.pending.slice(-unconfirmed) : [];
    this.field = field;
    this.pending = [];
    for (const intent of intents) if (!this.ticks.isOver(field, this.settings)) this.play(intent);
  }

  /** Plays the ticks that are due by the clock, and sends their intents. It can be called at any frame rate. */
  advance(intentFor: (field: Field) => Intent, onTick?: (field: Field) => void): void {
    const { clock } = this.uplink;
    const now = this.uplink.now();
    this.adjustLead(now);
    if (clock.running) {
      // During a countdown the reading is below the start time, so the lead is already in place when play begins.
      const due = ticksIn(clock.read().clock + this.leadMs);
      while (this.field.tick + 1 <= due && this.canPlay()) {
        this.play(intentFor(this.field));
        onTick?.(this.field);
      }
      this.fraction = this.canPlay() ? Math.max(due - this.field.tick, 0) : 0;
    }
    if (now - this.sentAt >= SEND_MS) this.sendPending();
    if (now - this.sentAt >= PRESENCE_MS && this.uplink.isAwaited?.())
      this.post({ tick: this.field.tick + 1, intents: [] });
  }

  /** Whether prediction has stopped because too many ticks are unconfirmed. */
  get stalled(): boolean {
    return this.pending.length >= MOST_UNCONFIRMED;
  }

  /** How long the field will wait for the clock to catch up. The field can be ahead of the clock after a stall. */
  get aheadMs(): number {
    const { clock } = this.uplink;
    const fieldMs = (1000 * this.field.tick) / TICKS_PER_SECOND;
    return clock.running ? Math.max(fieldMs - clock.read().clock - this.leadMs, 0) : 0;
  }

  private canPlay(): boolean {
    return !this.stalled && !this.ticks.isOver(this.field, this.settings);
  }

  private play(intent: Intent): void {
    this.ticks.predict(this.field, this.ticks.encode(this.field, intent), this.settings);
    this.pending.push(intent);
  }

  /**
   * Moves the lead gradually toward one round trip plus a margin. The local match clock lags the server's by one
   * network trip, and an intent needs another to reach the server.
   */
  private adjustLead(now: number): void {
    const roundTrip = this.roundTrips.length > 0 ? Math.min(...this.roundTrips) : 0;
    const wanted = Math.min(roundTrip + MARGIN_MS, MOST_LEAD_MS);
    const most = SLEW * (now - this.advancedAt);
    this.leadMs += Math.max(-most, Math.min(wanted - this.leadMs, most));
    this.advancedAt = now;
  }

  private sendPending(): void {
    const unsent = Math.min(this.field.tick - this.sentTo, this.pending.length);
    if (unsent <= 0) return;
    const tick = this.field.tick - unsent + 1;
    const intents = this.pending.slice(-unsent).slice(0, MOST_TICKS_AT_ONCE);
    this.sentTo = tick + intents.length - 1;
    this.post({ tick, intents });
  }

  private post(message: Intents<Intent>): void {
    const { now, ask, tell } = this.uplink;
    const sentAt = now();
    this.sentAt = sentAt;
    if (this.posted++ % TIMED_EVERY !== 0) return tell(message);
    void ask(message).then(() => {
      this.roundTrips = [...this.roundTrips.slice(1 - ROUND_TRIPS_KEPT), now() - sentAt];
    });
  }
}
