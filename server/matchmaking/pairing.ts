import { randomInt } from 'node:crypto';
import { lineupSchema } from '../../shared/protocol/hosting.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { ShownRating } from '../../shared/protocol/players.ts';
import { emptyTable, seatFor, type Table } from '../tables/table.ts';

const WINDOW = { first: 100, perCycle: 20 };

/** A player who wants a rated game, with their stored rating. */
export interface Seeker extends Identity, ShownRating {
  /** The ids of the opponents with whom this player has reached the daily limit of rated games. */
  capped: string[];
}

export interface Waiting {
  seeker: Seeker;
  currentCycle?: number;
}

/** The largest rating difference that this player accepts. It grows with each queue cycle that they wait. */
export function windowOf({ currentCycle = 0 }: Waiting): number {
  return WINDOW.first + WINDOW.perCycle * currentCycle;
}

export function canMeet(a: Waiting, b: Waiting): boolean {
  return (
    Math.abs(a.seeker.rating - b.seeker.rating) <= Math.min(windowOf(a), windowOf(b)) &&
    a.seeker.id !== b.seeker.id &&
    !a.seeker.capped.includes(b.seeker.id) &&
    !b.seeker.capped.includes(a.seeker.id)
  );
}

/** Puts compatible players next to each other and the rest last, because `QueueRoom` compares only neighbours. */
export function sortIntoPairs<T>(sorted: readonly T[], fit: (a: T, b: T) => boolean): T[] {
  const paired: T[] = [];
  const alone: T[] = [];
  for (const next of sorted) {
    const nearest = alone.findLastIndex((other) => fit(other, next));
    if (nearest < 0) alone.push(next);
    else paired.push(...alone.splice(nearest, 1), next);
  }
  return [...paired, ...alone];
}

/** Builds a public table with no host, the mode's default settings, and the two players in random order. */
export function ratedTable(mode: string, [a, b]: Seeker[], beginBy: number): Table {
  const table = emptyTable(lineupSchema.parse({ mode, seats: 2, listed: true }), { rated: true }) as Table;
  const seats = (randomInt(2) === 0 ? [a, b] : [b, a]).map(seatFor);
  return { ...table, seats, beginBy, interest: 1000 + Math.max(1, (a.rating + b.rating) / 2) };
}
