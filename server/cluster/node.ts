import { type IRoomCache, LocalDriver, LocalPresence, type MatchMakerDriver, type Presence } from 'colyseus';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/game/refusal.ts';
import type { NewLimiter } from '../platform/rate-limits.ts';
import type { Queries } from '../platform/schema.ts';

/** What a process does with its rooms as the others come and go. */
export interface RoomHost {
  /** Opens a room for each live match that no process serves, if its table is this process's to take. */
  adopt(isOurs: (tableId: string) => boolean): Promise<void>;
  /** Makes up for messages between rooms that may have been lost. */
  resync(): void;
}

/** Where a server runs: in one process, or in a cluster. */
export interface ClusterNode {
  presence: Presence;
  driver: MatchMakerDriver;
  owners: Owners;
  /** Counts across every process. */
  newLimiter: NewLimiter;
  /** At least the rooms that are public, or nothing if they cannot be known just now. */
  lobby(): Promise<IRoomCache[] | undefined>;
  /** What is wrong, if games go on all the same. */
  trouble(): string | undefined;
  /** Resolves once this process's share of the live matches is rebuilt. */
  enter(roomHost: RoomHost): Promise<void>;
  /** Takes no more rooms. */
  drain(): void;
  /** After the rooms have closed. */
  leave(): Promise<void>;
}

export function singleProcess(): ClusterNode {
  const driver = new LocalDriver();
  return {
    presence: new LocalPresence(),
    driver,
    owners: SOLE_OWNER,
    newLimiter: (_name, rateLimit) => new RateLimiterMemory(rateLimit),
    lobby: () => Promise.resolve(driver.rooms),
    trouble: () => undefined,
    enter: (roomHost) => roomHost.adopt(() => true),
    drain: () => undefined,
    leave: () => Promise.resolve(),
  };
}

/** What one process at a time may serve: a table's play room or watch room, a mode's queue, or a tournament. */
export type LeaseKind = 'play' | 'watch' | 'queue' | 'tournament';
export type LeaseName = `${LeaseKind}:${string}`;

export const MOVING = new Refusal('unavailable', 'The game is moving to another server. Try again soon.');

/** `key` is the end of a lease's name. The arguments and the answer may travel as JSON. */
export type Job<Args extends unknown[], T> = (key: string, ...args: Args) => Promise<T | Refusal>;

/** Decides which process serves each room and tournament. Whichever is first asked for a free one gets it. */
export interface Owners {
  /** Keeps a name in this process until the returned function is called. Resolves to nothing if another has it. */
  acquire(name: LeaseName, onLost: () => void): Promise<(() => void) | undefined>;
  /** Makes a job run in the process that owns the name, wherever it is called. */
  route<Args extends unknown[], T>(title: string, kind: LeaseKind, job: Job<Args, T>): Job<Args, T>;
  isOwnedElsewhere(name: LeaseName): Promise<boolean>;
  /** Those of the keys that the database says are this process's, and will until the transaction ends. */
  pin(transaction: Queries, kind: LeaseKind, keys: string[]): Promise<string[]>;
}

/** A process on its own has everything. */
export const SOLE_OWNER: Owners = {
  acquire: () => Promise.resolve(() => undefined),
  route: (_title, _kind, job) => job,
  isOwnedElsewhere: () => Promise.resolve(false),
  pin: (_transaction, _kind, keys) => Promise.resolve(keys),
};
