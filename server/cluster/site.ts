import { type IRoomCache, LocalDriver, LocalPresence, type MatchMakerDriver, type Presence } from 'colyseus';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { tablesWithLiveMatches } from '../store/matches.ts';
import type { Queries } from '../store/schema.ts';
import { type Owners, SOLE_OWNER } from './owners.ts';

export type Limiter = Pick<RateLimiterMemory, 'consume' | 'reward' | 'get'>;
export type NewLimiter = (name: string, rateLimit: { points: number; duration: number }) => Limiter;

/** What a process does with its rooms as the others come and go. */
export interface RoomHost {
  /** Gives each of these tables a room, in which its live match waits for its players. */
  adopt(tableIds: string[]): Promise<void>;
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

export function singleProcess(db: Queries): ClusterNode {
  const driver = new LocalDriver();
  return {
    presence: new LocalPresence(),
    driver,
    owners: SOLE_OWNER,
    newLimiter: (_name, rateLimit) => new RateLimiterMemory(rateLimit),
    lobby: () => Promise.resolve(driver.rooms),
    trouble: () => undefined,
    enter: async (roomHost) => roomHost.adopt(await tablesWithLiveMatches(db)),
    drain: () => undefined,
    leave: () => Promise.resolve(),
  };
}
