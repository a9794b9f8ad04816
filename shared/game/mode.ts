import type { ZodType } from 'zod';
import type { Random } from './random.ts';
import type { Refusal } from './refusal.ts';
import type { Result } from './result.ts';

export const SKILLS = ['easy', 'medium', 'hard'] as const;
export type Skill = (typeof SKILLS)[number];

/** What anyone may see of a match: flat fields for the whole of it, and flat fields for each seat. */
export interface View<Seat extends object = object> {
  seats: Seat[];
}

/** `number` is exact for whole numbers only. A fraction that must arrive unchanged is a `float64`. */
export type FieldType = 'string' | 'number' | 'float64' | 'boolean';
export type Fields<T> = Record<keyof T, FieldType>;

/** A seat's chance to move. Times are on the match's clock. */
export interface Turn {
  /** Changes whenever there is a new position to think about. */
  position: number;
  /** From when the mode accepts a move. */
  allowedAt: number;
  /** From when a person could see the position, once the animation is over. */
  shownAt: number;
}

/** What a result earns a solo player. The store keeps each player's best for each stage. */
export interface Achievement {
  stage: number;
  stars: number;
  score: number;
}

/** Plays from the public view alone. */
interface Bot<Settings, Input, V> {
  turn(view: V, seat: number): Turn | undefined;
  choose(view: V, seat: number, settings: Settings, skill: Skill, random: Random): Input;
  /** In the match-3 modes: the seat's packed board and how it is played, for a program that chooses instead. */
  puzzle?(view: V, seat: number): { field: { board: string; n: number }; moves: 'swap' | 'shift' };
}

export interface TickField {
  /** How many ticks it has played. */
  tick: number;
}

/** What a player wants on consecutive ticks. A field's first tick is 1. */
export interface Intents<Intent = unknown> {
  tick: number;
  intents: Intent[];
}

/** Written as a method, so that one mode's pilot fits where any mode's is expected. */
export type Pilot<Field = TickField, Intent = unknown> = { steer(field: Field): Intent }['steer'];

/**
 * The part of the contract for a mode in which each seat has a field that advances by ticks. A player sends an
 * intent for each tick, and the log holds what came of it: the mode's input is text, one character a tick. A field
 * must not depend on how its ticks are cut into entries, nor on how the seats' entries are interleaved.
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
  /** A new copy of the field that a seat's view shows. */
  restore(seat: Seat): Field;
  isOver(field: Field, settings: Settings): boolean;
  /** The character for the field's next tick. There is no intent until the player has sent one. */
  encode(field: Field, intent: Intent | undefined): string;
  /** Plays a character on a restored field, as well as can be done without the seed. */
  predict(field: Field, character: string, settings: Settings): void;
  /** All that must be the same wherever the field is seen at this tick. */
  describe(field: Field): string;
  /** A bot, which sees only its own field. */
  pilot(skill: Skill, random: Random): Pilot<Field, Intent>;
}

/**
 * A game, as a pure function of its settings, seed and inputs. Methods change `state` in place, and a refused
 * input changes nothing. Times are milliseconds of play since the match began, and stand still in a pause.
 */
interface Game<Settings, Input, State, V extends View> {
  id: string;
  /**
   * Rises with each new rule, so that older releases refuse what they cannot play. A new setting must switch the
   * rule on: stored matches lack that setting, and have to play as they always did.
   */
  rulesVersion: number;
  seats: { min: number; max: number };
  /** Whether seconds matter, so that play starts and resumes with a countdown. */
  timed: boolean;
  /** What a host may choose. It fills in every tunable number, so retuning never changes a stored match. */
  options: ZodType<Settings>;
  /** The complete settings, as they are stored. */
  settings: ZodType<Settings>;
  input: ZodType<Input>;
  fields: { match: Fields<Omit<V, 'seats'>>; seat: Fields<V['seats'][number]> };

  start(settings: Settings, seats: number, seed: string): State;
  apply(state: State, seat: number, input: Input, at: number): Refusal | undefined;
  /** When `expire` is next due. Every match has one, so none lasts for ever. */
  deadline(state: State): number;
  expire(state: State, at: number): void;
  resign(state: State, seat: number, at: number): Refusal | undefined;
  view(state: State): V;
  result(state: State): Result | undefined;

  /** For solo modes: what the player has to show for this result. */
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
