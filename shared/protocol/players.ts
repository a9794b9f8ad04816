import type { SeatReservation } from '@colyseus/sdk';
import type { Result } from '../game/result.ts';
import { type Credentials, type Identity, type Refused } from './messages.ts';

export const MIN_PASSWORD_LENGTH = 8;
/** Takes the place of a deleted account's name, everywhere. */
export const DELETED_NAME = 'Deleted player';

export interface AccountCredentials extends Credentials {
  /** Sent with a later sign-in, it shows that this device has known the password. It grants nothing else. */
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
  /** What it did to their rating, if it was rated. */
  change: number | null;
}

export interface HistoryPage {
  matches: PastMatch[];
  /** The `before` of the next page, if there is one. */
  next: string | null;
}

/** Someone who already has a rated game is sent to it instead. */
export type QueueAdmission = { reservation: SeatReservation } | { seatLink: string };

/** The queue's `status` message. It comes with each change, and every second. */
export type QueueStatus =
  | {
      phase: 'waiting';
      rating: number;
      window: number;
      others: number;
      rivalLeft: boolean;
      /** Why the server could not set their last game up. */
      problem?: Refused['error'];
    }
  | { phase: 'paired'; rival: Identity & ShownRating; msLeft: number; confirmed: boolean }
  | { phase: 'seated'; seatLink: string };
