import { z, type ZodType } from 'zod';
import type { Entry } from './entry.ts';
import type { Match } from './match.ts';
import { type Intents, type Pilot, type Skill, type Ticking, ticksOf } from './mode.ts';
import type { Random } from './random.ts';
import { parse, Refusal } from './refusal.ts';
import { MOST_TICKS_AT_ONCE, STORE_MS, TICKS_PER_SECOND, ticksIn, WINDOW } from './ticks.ts';

/** How far past its field a seat's intents are kept for later. */
const INBOX_TICKS = 120;

interface Lane {
  inbox: Map<number, unknown>;
  lastIntent: unknown;
  /** The last tick for which an intent has come. */
  heardTo: number;
  /** The characters played since the last entries were taken. */
  unstored: string;
  pilot: Pilot | undefined;
}

/**
 * Advances each field by one tick for each of its owner's intents, inside a window around the clock. It plays on
 * a copy of the match, and hands over what it played as entries for the log.
 */
export class Pacer {
  /** The match with every tick played so far, stored or not. */
  readonly ahead: Match;
  /** The match time that it has played up to. */
  time: number;
  /** Whether the latest `advance` stopped short for want of the awaited seat's intents. */
  waiting = false;
  private takenAt: number;
  private readonly lanes: Lane[];
  private readonly ticks: Ticking;
  private readonly format: ZodType<Intents>;

  /** `skills` has a place for each seat, which is empty unless a bot plays it. */
  constructor(match: Match, skills: readonly (Skill | undefined)[], dice: (seat: number) => Random) {
    const ticks = ticksOf(match.mode);
    this.ticks = ticks;
    this.ahead = match.fork();
    this.time = this.takenAt = match.time;
    this.format = z.strictObject({
      tick: z.int().min(1),
      intents: z.array(ticks.intent).max(MOST_TICKS_AT_ONCE),
    });
    this.lanes = skills.map((skill, seat) => ({
      inbox: new Map(),
      lastIntent: undefined,
      heardTo: 0,
      unstored: '',
      pilot: skill && ticks.pilot(skill, dice(seat)),
    }));
  }

  /** Whether the entries must be taken and stored before any more is played or shown. */
  get due(): boolean {
    return this.time - this.takenAt >= STORE_MS.least || this.ahead.result !== undefined;
  }

  /** Keeps intents until their ticks. Those for ticks that have been played are dropped. */
  receive(seat: number, data: unknown): Refusal | undefined {
    const message = parse(this.format, data);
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
      lane.heardTo = Math.max(lane.heardTo, message.tick + index);
    }
    return undefined;
  }

  /**
   * Plays up to the match time `now`, or as far toward it as may go unstored. With an `awaited` seat, no field is
   * played past that player's intents.
   */
  advance(now: number, awaited?: number): void {
    const storable = Math.min(now, this.takenAt + STORE_MS.most);
    const heard = awaited === undefined ? Infinity : this.heardUntil(awaited);
    this.waiting = heard < storable;
    this.time = Math.max(this.time, Math.min(storable, heard));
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

  /** The match time up to which a seat's intents have come. A field that is over needs no more. */
  private heardUntil(seat: number): number {
    const field = this.ahead.field(seat);
    if (this.ticks.isOver(field, this.ahead.setup.settings)) return Infinity;
    return Math.ceil((1000 * Math.max(field.tick, this.lanes[seat].heardTo)) / TICKS_PER_SECOND);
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
