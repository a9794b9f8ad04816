import type { MatchClock } from '../game/clock.ts';
import type { Intents, TickField, Ticking } from '../game/mode.ts';
import { MOST_TICKS_AT_ONCE, TICKS_PER_SECOND, ticksIn } from '../game/ticks.ts';

/** At most 25 messages a second, which leaves room under the server's limit for the burst after a stall. */
const SEND_MS = 40;
/** Intents aim to arrive this long before their ticks, which with the window rides out a 200 ms stall. */
const MARGIN_MS = 100;
const MOST_LEAD_MS = 700;
/** The lead changes the game's speed by no more than this while it adjusts. */
const SLEW = 0.05;
/** One message in this many asks for a reply, to time the trip. A reply costs the server as much as a patch. */
const TIMED_EVERY = 5;
const ROUND_TRIPS_KEPT = 20;
/** Without word from the server, prediction stops after this many ticks. */
const MOST_UNCONFIRMED = 90;

/** How often a game that waits for its player is told that they are there. */
const PRESENCE_MS = 500;

interface Uplink<Intent> {
  clock: MatchClock;
  /** A steady clock, in milliseconds. */
  now: () => number;
  /** Resolves when the server has answered. */
  ask: (message: Intents<Intent>) => Promise<unknown>;
  tell: (message: Intents<Intent>) => void;
  /** Whether the match is paused until it hears from its players. */
  isAwaited?: () => boolean;
}

/** Plays a seat's own field ahead of the server, by the clock, and corrects it by what the server confirms. */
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
    // An empty message times the round trip before play begins.
    this.post({ tick: this.field.tick + 1, intents: [] });
  }

  /** Starts again from the seat's view. If the server has run on alone, as for a hidden tab, that is all. */
  confirm(seat: unknown): void {
    const field = this.ticks.restore(seat);
    const unconfirmed = this.field.tick - field.tick;
    const intents = unconfirmed > 0 ? this.pending.slice(-unconfirmed) : [];
    this.field = field;
    this.pending = [];
    for (const intent of intents) if (!this.ticks.isOver(field, this.settings)) this.play(intent);
  }

  /** Plays the ticks that are due, however often it is called, and sends their intents. */
  advance(intentFor: (field: Field) => Intent, onTick?: (field: Field) => void): void {
    const { clock } = this.uplink;
    const now = this.uplink.now();
    this.adjustLead(now);
    if (clock.running) {
      // The reading is below the start during a countdown, so the lead needs no jump when play begins.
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

  /** Whether it has stopped predicting, because the server has confirmed nothing for too long. */
  get stalled(): boolean {
    return this.pending.length >= MOST_UNCONFIRMED;
  }

  /** How long the field will stand still. After a stall it is ahead of the clock, which has to catch up. */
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

  /** The clock that it follows is a trip late, and an intent takes a trip back, so it leads by a round trip. */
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
