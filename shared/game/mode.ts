import type { ZodType } from 'zod';
import type { Random } from './random.ts';
import type { Refusal } from './refusal.ts';
import type { Result } from './result.ts';

export const SKILLS = ['easy', 'medium', 'hard'] as const;
export type Skill = (typeof SKILLS)[number];

/** The public state of a match. It has primitive properties for the match as a whole, and more for each seat. */
export interface View<Seat extends object = object> {
  seats: Seat[];
}

/** How a property is encoded on the wire. `number` may round fractions, so use `float64` where they must be exact. */
export type FieldType = 'string' | 'number' | 'float64' | 'boolean';
export type Fields<T> = Record<keyof T, FieldType>;

/** Tells a bot when it can move. Times are in match time. */
export interface Turn {
  /** A number that changes whenever the bot has a new position to evaluate. */
  position: number;
  /** The earliest time at which the mode accepts a move. */
  allowedAt: number;
  /** The time at which the last move's animation ends, so that a person could see the position. */
  shownAt: number;
}

/** The progress that a solo player earns with a result. The store keeps each player's best for each stage. */
export interface Achievement {
  stage: number;
  stars: number;
  score: number;
}

/** A bot for a move-driven mode. It sees only the public view. */
interface Bot<Settings, Input, V> {
  turn(view: V, seat: number): Turn | undefined;
  choose(view: V, seat: number, settings: Settings, skill: Skill, random: Random): Input;
  /** In match-3 modes, returns the seat's packed board and kind of move, so that an external program can play. */
  puzzle?(view: V, seat: number): { field: { board: string; n: number }; moves: 'swap' | 'shift' };
}

/** One player's playing area in a tick-driven mode. */
export interface TickField {
  /** How many ticks have been played on this field. */
  tick: number;
}

/** A player's requested actions for consecutive ticks, starting at `tick`. A field's first tick is 1. */
export interface Intents<Intent = unknown> {
  tick: number;
  intents: Intent[];
}

/**
 * A bot for a tick-driven mode, which returns an intent for each tick. The type is taken from a method because
 * TypeScript checks method parameters bivariantly, which makes one mode's pilot assignable to the general type.
 */
export type Pilot<Field = TickField, Intent = unknown> = { steer(field: Field): Intent }['steer'];

/**
 * What a tick-driven mode must implement. Each seat has its own field, which advances one tick at a time. The player
 * sends an intent for each tick, and the log stores the resulting action as one character, so the mode's input is a
 * string. A field's state must not depend on how its ticks are split into entries, or on how the entries of different
 * seats are interleaved.
 */
export interface Ticking<
  Settings = unknown,
  State = unknown,
  Seat = unknown,
  Field extends TickField = TickField,
  Intent = unknown,
> {
  intent: ZodType<Intent>;
  fieldOf(state: State, seat: number): Field;
  /** Builds a new field from a seat's public view. */
  restore(seat: Seat): Field;
  isOver(field: Field, settings: Settings): boolean;
  /** Returns the log character for the field's next tick. `intent` is undefined until the player has sent one. */
  encode(field: Field, intent: Intent | undefined): string;
  /** Plays one tick on a restored field, as accurately as is possible without the seed. */
  predict(field: Field, character: string, settings: Settings): void;
  /** Serialises the part of a field that must be identical in every copy of it at the same tick. */
  describe(field: Field): string;
  /** Creates a bot, which sees only its own field. */
  pilot(skill: Skill, random: Random): Pilot<Field, Intent>;
}

/**
 * The rules of a game, as a pure function of its settings, seed and inputs. Methods change `state` in place, and a
 * refused input changes nothing. Times are milliseconds of play since the match began, not counting pauses.
 */
interface Game<Settings, Input, State, V extends View> {
  id: string;
  /**
   * Increase this with each new rule, so that older releases refuse matches that they cannot play. Enable the rule with
   * a new setting: stored matches lack that setting, and must still replay as they were played.
   */
  rulesVersion: number;
  seats: { min: number; max: number };
  /** Whether the game is played against the clock. If so, play starts and resumes with a countdown. */
  timed: boolean;
  /**
   * Parses a host's options into complete settings. These include every tunable number, so changing a default never
   * changes a stored match.
   */
  options: ZodType<Settings>;
  /** The complete settings, as they are stored. */
  settings: ZodType<Settings>;
  input: ZodType<Input>;
  fields: { match: Fields<Omit<V, 'seats'>>; seat: Fields<V['seats'][number]> };

  start(settings: Settings, seats: number, seed: string): State;
  apply(state: State, seat: number, input: Input, at: number): Refusal | undefined;
  /** The match time at which `expire` must next be called. There is always one, so that every match ends. */
  deadline(state: State): number;
  expire(state: State, at: number): void;
  resign(state: State, seat: number, at: number): Refusal | undefined;
  view(state: State): V;
  result(state: State): Result | undefined;

  /** In solo modes, returns the progress that this result earns the player. */
  achievement?(settings: Settings, result: Result): Achievement | undefined;
  /** The stage that a player must have achieved before playing with these settings. */
  prerequisite?(settings: Settings): number | undefined;
}

export interface MoveMode<Settings, Input, State, V extends View> extends Game<Settings, Input, State, V> {
  bot: Bot<Settings, Input, V>;
  ticks?: undefined;
}

export interface TickMode<Settings, Input, State, V extends View> extends Game<Settings, Input, State, V> {
  ticks: Ticking<Settings, State, V['seats'][number]>;
  bot?: undefined;
}

/** A mode advances either by moves or by ticks. */
export type Mode<Settings = unknown, Input = unknown, State = unknown, V extends View = View> =
  MoveMode<Settings, Input, State, V> | TickMode<Settings, Input, State, V>;

export function ticksOf({ id, ticks }: Mode): Ticking {
  if (!ticks) throw new TypeError(`${id} advances by moves, and has no ticks.`);
  return ticks;
}
