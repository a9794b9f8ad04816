import type { SeatReservation } from '@colyseus/sdk';

import type { Result } from '../game/result.ts';

/** How every refusal travels, in an HTTP body or as the reply to a room's request. */
export interface Refused {
  error: { code: string; message: string };
}

export type Reply = Refused | undefined;

/** Why a room closed a socket that should not come back by itself. */
export const CLOSE_CODES = { replaced: 4100, kicked: 4101, left: 4102, notReady: 4103 } as const;

export const MAX_CHAT_LENGTH = 200;

export interface ChatLine extends Identity {
  spectator: boolean;
  text: string;
}

export interface Identity {
  id: string;
  name: string;
  bot: boolean;
  /** False for a guest. */
  account: boolean;
}

export interface Credentials extends Identity {
  token: string;
}

/** Two separate secrets: one offers a seat, and the other only a view. */
export interface Links {
  seatLink: string;
  watchLink: string;
}

export interface Admission {
  reservation: SeatReservation;
  watchLink: string;
  /** The caller's id, which marks their seat in the state. */
  playerId?: string;
  /** For a player or the host. Anyone else is a spectator. */
  invitation?: { seatLink: string; code: string };
  /** Why a seat link led only to watching. */
  noSeat?: Refused['error'];
}

export interface LobbyEntry extends Links {
  mode: string;
  host: string;
  taken: number;
  seats: number;
  viewers: number;
  locked: boolean;
  accountsOnly: boolean;
}

/** Whom an overlay follows, and where they last played. */
export interface Followed {
  playerId: string;
  watchLink: string | null;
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

/** A player's best score in a solo mode, and the match whose replay shows it. */
export interface HighScore {
  name: string;
  score: number;
  matchId: string;
}

export interface MatchPage {
  matches: MatchSummary[];
  /** The `before` of the next page, if there is one. */
  next: string | null;
}

/** A request that carries the operator's token in this header is exempt from the limits per address. */
export const OPERATOR_HEADER = 'x-operator-token';
