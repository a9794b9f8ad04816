import type { Skill } from '../game/mode.ts';
import type { PairingOutcome, TournamentSettings } from './schemas.ts';

/**
 * Two indexes into the list of entrants, in seat order. One null means that the other player has a bye. In a knockout
 * bracket, both can be null.
 */
export type Pair = [number | null, number | null];

export interface Correction {
  round: number;
  board: number;
  was: PairingOutcome;
  outcome: PairingOutcome;
  note?: string;
}

/**
 * One event in a tournament's log. `player` is an index into the entrants, `round` counts from 1, and `board` from 0.
 */
export type Fact =
  | { type: 'joined'; id: string; skill?: Skill }
  | { type: 'checkedIn'; player: number }
  | { type: 'left'; player: number; how: 'withdrawn' | 'removed' }
  | { type: 'seeded'; order: number[] }
  | { type: 'paired'; boards: { players: Pair; tableId?: string }[] }
  | { type: 'forfeited'; board: number; losers: number[]; by: 'no_show' | 'withdrawal' }
  | ({ type: 'corrected' } & Correction)
  | { type: 'paused'; on: boolean }
  | { type: 'ended' };

/** Times are milliseconds since 1970. */
interface Dated {
  at: number;
  /** When the spectator delay ends and this becomes public. */
  publicAt: number;
}

export type StoredFact = Fact & Dated;

/** A match at one of a tournament's tables. */
export interface Game {
  id: string;
  tableId: string;
  /** When the start of the game becomes public. */
  shownAt: number;
  /** Present once the game has ended. `counts` is false if it was abandoned or void. */
  end?: Dated & { winner: number | null; counts: boolean };
}

/** The stored data of a tournament. `derive` computes its state from this. */
export interface TournamentRecord {
  settings: TournamentSettings;
  organiserId: string;
  facts: StoredFact[];
  /** Oldest first. */
  games: Game[];
}

/** Returns the part of a record that is public at `now`, given the spectator delay. */
export function publicPart(record: TournamentRecord, now: number): TournamentRecord {
  return {
    ...record,
    facts: record.facts.filter(({ at, publicAt }) => publicAt === at || publicAt <= now),
    games: record.games
      .filter(({ shownAt }) => shownAt <= now)
      .map((game) => (game.end && game.end.publicAt > now ? { ...game, end: undefined } : game)),
  };
}

/**
 * Adds timestamps to facts. A forfeit reveals a result, so the spectator delay applies to it and to the facts that are
 * stored with it.
 */
export function dated(facts: Fact[], { delaySeconds }: TournamentSettings, at: number): StoredFact[] {
  const publicAt = facts.some(({ type }) => type === 'forfeited') ? at + 1000 * delaySeconds : at;
  return facts.map((fact) => ({ ...fact, at, publicAt }));
}
