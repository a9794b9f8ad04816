import type { Skill } from '../game/mode.ts';
import type { PairingOutcome, TournamentSettings } from './schemas.ts';

/** Two places in the list of entrants, in seat order. One alone has a bye, and a bracket can have neither. */
export type Pair = [number | null, number | null];

export interface Correction {
  round: number;
  board: number;
  was: PairingOutcome;
  outcome: PairingOutcome;
  note?: string;
}

/** `player` is a place in the list of entrants, `round` counts from 1, and `board` from 0. */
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
  /** From when spectators may know. */
  publicAt: number;
}

export type StoredFact = Fact & Dated;

/** A match at one of a tournament's tables. */
export interface Game {
  id: string;
  tableId: string;
  /** From when spectators may know that it has started. */
  shownAt: number;
  /** An abandoned or void game does not count. */
  end?: Dated & { winner: number | null; counts: boolean };
}

/** All that is stored of a tournament. The rest is derived. */
export interface TournamentRecord {
  settings: TournamentSettings;
  organiserId: string;
  facts: StoredFact[];
  /** Oldest first. */
  games: Game[];
}

/** The part of a chronicle that the spectator delay has let through by `now`. */
export function publicPart(record: TournamentRecord, now: number): TournamentRecord {
  return {
    ...record,
    facts: record.facts.filter(({ at, publicAt }) => publicAt === at || publicAt <= now),
    games: record.games
      .filter(({ shownAt }) => shownAt <= now)
      .map((game) => (game.end && game.end.publicAt > now ? { ...game, end: undefined } : game)),
  };
}

/** A forfeit is a result, and so waits out the spectator delay with whatever brought it. */
export function dated(facts: Fact[], { delaySeconds }: TournamentSettings, at: number): StoredFact[] {
  const publicAt = facts.some(({ type }) => type === 'forfeited') ? at + 1000 * delaySeconds : at;
  return facts.map((fact) => ({ ...fact, at, publicAt }));
}
