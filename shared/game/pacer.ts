import { z, type ZodType } from 'zod';
import type { Entry } from './entry.ts';
import type { Match } from './match.ts';
import { type Intents, type Pilot, type Skill, type Ticking, ticksOf } from './mode.ts';
import type { Random } from './random.ts';
import { parse, Refusal } from './refusal.ts';
import { MOST_TICKS_AT_ONCE, STORE_MS, TICKS_PER_SECOND, ticksIn, WINDOW } from './ticks.ts';

/** How many ticks beyond a field's current tick its player may send intents for. */
const INBOX_TICKS = 120;

/** The input state of one seat. */
interface Lane {
  inbox: Map<number, unknown>;
  lastIntent: unknown;
  /** The last tick for which an intent has been received. */
  receivedTo: number;
  /** The ticks played since the last call to `takeEntries`, at one character each. */
  unstored: string;
  pilot: Pilot | undefined;
}

/**
 * Runs a tick-driven match. Each field advances one tick for each intent from its player, but is kept within `WINDOW`
 * of the match clock: if it falls too far behind, the player's last intent is repeated. Ticks are played on a copy of
 * the match, and `takeEntries` returns them as entries for the log.
 */
export class Pacer {
  /** The copy of the match, which includes ticks that are not yet stored. */
  readonly ahead: Match;
  /** The match time up to which ticks have been played. */
  time: number;
  /** Whether the latest `advance` stopped early because the awaited seat's intents had not arrived. */
  waiting = false;
  private takenAt: number;
  private readonly lanes: Lane[];
  private readonly ticks: Ticking;
  private readonly messageSchema: ZodType<Intents>;

  /** `skills` has one item for each seat: the bot's skill, or undefined if no built-in bot plays that seat. */
  constructor(match: Match, skills: readonly (Skill | undefined)[], randomFor: (seat: number) => Random) {
    const ticks = ticksOf(match.mode);
    this.ticks = ticks;
    this.ahead = match.fork();
    this.time = this.takenAt = match.time;
    this.messageSchema = z.strictObject({
      tick: z.int().min(1),
      intents: z.array(ticks.intent).max(MOST_TICKS_AT_ONCE),
    });
    this.lanes = skills.map((skill, seat) => ({
      inbox: new Map(),
      lastIntent: undefined,
      receivedTo: 0,
      unstored: '',
      pilot: skill && ticks.pilot(skill, randomFor(seat)),
    }));
  }

  /** Whether the caller must take and store the entries before it plays or shows any more ticks. */
  get due(): boolean {
    return this.time - this.takenAt >= STORE_MS.least || this.ahead.result !== undefined;
  }

  /** Buffers a seat's intents until their ticks are played. Intents for ticks already played are dropped. */
  receive(seat: number, data: unknown): Refusal | undefined {
    const message = parse(this.messageSchema, data);
    if (message instanceof Refusal) return message;
    const { tick } = this.ahead.field(seat);
    if (message.tick + message.intents.length - 1 > tick + INBOX_TICKS)
      return new Refusal(
        'too_early',
        `The field is at tick ${tick}, and takes ${INBOX_TICKS} ticks in advance.`,
      );
    const lane = this.lanes[seat];
    for (const [index, intent] of message.intents.entries()) {
      if (message.tick + index > tick) lane.inbox.set(message.tick + index, intent);
      lane.receivedTo = Math.max(lane.receivedTo, message.tick + index);
    }
    return undefined;
  }

  /**
   * Plays up to the match time `now`, but at most `STORE_MS.most` past the last call to `takeEntries`. If an `awaited`
   * seat is given, time does not advance past the last intent received from that player.
   */
  advance(now: number, awaited?: number): void {
    const storable = Math.min(now, this.takenAt + STORE_MS.most);
    const received = awaited === undefined ? Infinity : this.receivedUntil(awaited);
    this.waiting = received < storable;
    this.time = Math.max(this.time, Math.min(storable, received));
    const clockTick = Math.floor(ticksIn(this.time));
    this.lanes.forEach((lane, seat) => this.advanceLane(lane, seat, clockTick));
  }

  takeEntries(): Entry[] {
    this.takenAt = this.time;
    return this.lanes.flatMap((lane, seat) => {
      const input = lane.unstored;
      lane.unstored = '';
      return input === '' ? [] : { at: this.time, seat, input };
    });
  }

  /** The match time that a seat's received intents cover. It is infinite once the seat's field has finished. */
  private receivedUntil(seat: number): number {
    const field = this.ahead.field(seat);
    if (this.ticks.isOver(field, this.ahead.setup.settings)) return Infinity;
    return Math.ceil((1000 * Math.max(field.tick, this.lanes[seat].receivedTo)) / TICKS_PER_SECOND);
  }

  private advanceLane(lane: Lane, seat: number, clockTick: number): void {
    const { ahead, ticks } = this;
    const field = ahead.field(seat);
    const limit = clockTick + (lane.pilot ? 0 : WINDOW.ahead);
    while (field.tick < limit && !ahead.result && !ticks.isOver(field, ahead.setup.settings)) {
      const intent = lane.pilot ? lane.pilot(field) : lane.inbox.get(field.tick + 1);
      if (intent === undefined && field.tick >= clockTick - WINDOW.behind) return;
      lane.inbox.delete(field.tick + 1);
      lane.lastIntent = intent ?? lane.lastIntent;
      const input = ticks.encode(field, lane.lastIntent);
      const refusal = ahead.apply({ at: this.time, seat, input });
      if (refusal) throw new Error(`A tick was refused: ${refusal.message}`);
      lane.unstored += input;
    }
  }
}
