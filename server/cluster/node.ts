import { type IRoomCache, LocalDriver, LocalPresence, type MatchMakerDriver, type Presence } from 'colyseus';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/game/refusal.ts';
import type { NewLimiter } from '../platform/rate-limits.ts';
import type { Queries } from '../platform/schema.ts';

/** The operations on this process's rooms that the cluster needs. */
export interface RoomHost {
  /** Opens a room for each live match that no process serves, if `isOurs` assigns its table to this process. */
  adopt(isOurs: (tableId: string) => boolean): Promise<void>;
  /** Resynchronises play rooms and watch rooms, whose messages may have been lost while Redis was unreachable. */
  resync(): void;
}

/** This process's access to the state that processes share. It is implemented for one process and for a cluster. */
export interface ClusterNode {
  presence: Presence;
  driver: MatchMakerDriver;
  owners: Owners;
  /** Creates a rate limiter whose counts are shared by all processes. */
  newLimiter: NewLimiter;
  /** A list that includes every public room, or undefined if the list is unavailable. */
  lobby(): Promise<IRoomCache[] | undefined>;
  /** Describes a problem that does not stop running games, such as a Redis outage, if there is one. */
  outage(): string | undefined;
  /** Joins the cluster, and resolves once this process's share of the live matches is rebuilt. */
  enter(roomHost: RoomHost): Promise<void>;
  /** Gives up this process's leases, and stops accepting rooms. */
  drain(): void;
  /** Leaves the cluster. Call it after the rooms have closed. */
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
    outage: () => undefined,
    enter: (roomHost) => roomHost.adopt(() => true),
    drain: () => undefined,
    leave: () => Promise.resolve(),
  };
}

/** The things that only one process may serve at a time: a play room, a watch room, a queue or a tournament. */
export type LeaseKind = 'play' | 'watch' | 'queue' | 'tournament';
export type LeaseName = `${LeaseKind}:${string}`;

export const MOVING = new Refusal('unavailable', 'The game is moving to another server. Try again soon.');

/** A task that may run in another process, so its arguments and result must be JSON. `key` selects the lease. */
export type Job<Args extends unknown[], T> = (key: string, ...args: Args) => Promise<T | Refusal>;

/** Decides which process serves each room and tournament. A free lease goes to the first process that claims it. */
export interface Owners {
  /** Holds a lease until the returned function is called. Resolves to undefined if the lease is unavailable. */
  acquire(name: LeaseName, onLost: () => void): Promise<(() => void) | undefined>;
  /** Wraps a job so that each call runs in the process that holds the lease for its key. */
  route<Args extends unknown[], T>(title: string, kind: LeaseKind, job: Job<Args, T>): Job<Args, T>;
  isOwnedElsewhere(name: LeaseName): Promise<boolean>;
  /** Returns the keys whose leases this process holds, and locks those leases until the transaction ends. */
  pin(transaction: Queries, kind: LeaseKind, keys: string[]): Promise<string[]>;
}

/** Without a cluster, the one process owns everything. */
export const SOLE_OWNER: Owners = {
  acquire: () => Promise.resolve(() => undefined),
  route: (_title, _kind, job) => job,
  isOwnedElsewhere: () => Promise.resolve(false),
  pin: (_transaction, _kind, keys) => Promise.resolve(keys),
};
