import type { SeatReservation } from '@colyseus/sdk';
import type { Result } from '../game/result.ts';
import { type Credentials, type Identity, type Refused } from './messages.ts';

export const MIN_PASSWORD_LENGTH = 8;
/** The name shown everywhere in place of a deleted account's name. */
export const DELETED_NAME = 'Deleted player';

export interface AccountCredentials extends Credentials {
  /** Sent with a later sign-in to prove that this device has signed in before. It does not replace the password. */
  deviceKey: string;
}

export interface ShownRating {
  rating: number;
  provisional: boolean;
}

export interface Leader extends Pick<Identity, 'id' | 'name'> {
  rating: number;
  games: number;
}

export interface ModeRating extends ShownRating {
  mode: string;
  games: number;
  /** The rating after each of the latest games, oldest first. */
  chart: number[];
}

export interface Profile extends Identity {
  createdAt: number;
  ratings: ModeRating[];
}

export interface RatingChange extends ShownRating {
  player: Identity;
  change: number;
}

export interface PastMatch {
  id: string;
  mode: string;
  startedAt: number;
  listed: boolean;
  /** The seat of the player whose history this is. */
  seat: number;
  /** The server's own bots and deleted players have no id. */
  players: { id: string | null; name: string; bot: boolean }[];
  result: Result;
  /** The change in the player's rating, or null if the match was not rated. */
  change: number | null;
}

export interface HistoryPage {
  matches: PastMatch[];
  /** The `before` parameter that fetches the next page, or null on the last page. */
  next: string | null;
}

/** A reservation in the queue. A player who already has a rated game gets the link to that game instead. */
export type QueueAdmission = { reservation: SeatReservation } | { seatLink: string };

/** The queue's `status` message, which is sent on each change and once a second. */
export type QueueStatus =
  | {
      phase: 'waiting';
      rating: number;
      window: number;
      others: number;
      rivalLeft: boolean;
      /** Why the server could not create a table for the player's last pairing. */
      problem?: Refused['error'];
    }
  | { phase: 'paired'; rival: Identity & ShownRating; msLeft: number; confirmed: boolean }
  | { phase: 'seated'; seatLink: string };
