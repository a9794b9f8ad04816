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
export interface Bot<Settings, Input, V> {
  turn(view: V, seat: number): Turn | undefined;
  choose(view: V, seat: number, settings: Settings, skill: Skill, random: Random): Input;
}

/**
 * A game, as a pure function of its settings, seed and inputs. Methods change `state` in place, and a refused
 * input changes nothing. Times are milliseconds of play since the match began, and stand still in a pause.
 */
export interface Mode<Settings = unknown, Input = unknown, State = unknown, V extends View = View> {
  id: string;
  /** Rises when the same settings, seed and inputs would give a different match. */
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
  bot: Bot<Settings, Input, V>;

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
