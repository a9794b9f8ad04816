import type { SeatReservation } from '@colyseus/sdk';

import type { Result } from '../game/result.ts';

/** The wire form of a refusal, in an HTTP body or in the reply to a room request. */
export interface Refused {
  error: { code: string; message: string };
}

export type Reply = Refused | undefined;

/** WebSocket close codes after which the client must not reconnect automatically. */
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

/** A table's two secret links. One lets its holder take a seat, and the other only lets them watch. */
export interface Links {
  seatLink: string;
  watchLink: string;
}

/** The server's reply to a request to join a table by its link. */
export interface Admission {
  reservation: SeatReservation;
  watchLink: string;
  /** The caller's id, by which they find their seat in the room's state. */
  playerId?: string;
  /** Present only for a player or the host. A caller without it is a spectator. */
  invitation?: { seatLink: string; code: string };
  /** Why the caller was admitted only as a spectator, although they used a seat link. */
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

/** The player that a stream overlay follows, and the link to the table where they last played. */
export interface Followed {
  playerId: string;
  watchLink: string | null;
}

export interface MatchSummary {
  id: string;
  mode: string;
  startedAt: number;
  players: { name: string; bot: boolean }[];
  /** Present while the match is live. */
  watchLink?: string;
  /** Present once the match has finished. */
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
  /** The `before` parameter that fetches the next page, or null on the last page. */
  next: string | null;
}

/** A request that carries the operator's token in this header is exempt from the per-address rate limits. */
export const OPERATOR_HEADER = 'x-operator-token';
