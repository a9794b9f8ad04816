import type { SeatReservation } from '@colyseus/sdk';
import type { Skill } from '../game/mode.ts';
import type { Result } from '../game/result.ts';

/** How every refusal travels, in an HTTP body or as the reply to a room's request. */
export interface Refused {
  error: { code: string; message: string };
}

export type Reply = Refused | undefined;

/** The close code for a socket that newer ones of the same player have pushed out. It should not come back. */
export const REPLACED = 4100;

export interface Identity {
  id: string;
  name: string;
  bot: boolean;
}

export interface Credentials extends Identity {
  token: string;
}

export interface TableRequest {
  mode: string;
  options?: object;
  seats?: number;
  /** Bots that the server runs, in the last seats. */
  bots?: Skill[];
  /** Whether its matches appear in public lists. */
  listed?: boolean;
}

/** Two separate secrets: one offers a seat, and the other only a view. */
export interface Links {
  seatLink: string;
  watchLink: string;
}

export interface Admission {
  reservation: SeatReservation;
  /** Null for a spectator. */
  seat: number | null;
  watchLink: string;
  /** For those who hold a seat. */
  seatLink?: string;
}

export interface MatchSummary {
  id: string;
  mode: string;
  startedAt: number;
  players: { name: string; bot: boolean }[];
  /** While it is live. */
  watchLink?: string;
  /** Once it is finished. */
  result?: Result;
}

export interface MatchPage {
  matches: MatchSummary[];
  /** The `before` of the next page, if there is one. */
  next: string | null;
}

/** A request that carries the operator's token in this header is exempt from the limits per address. */
export const OPERATOR_HEADER = 'x-operator-token';
