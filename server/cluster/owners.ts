import { Refusal } from '../../shared/game/refusal.ts';
import type { LeaseKind, LeaseName } from '../store/leases.ts';
import type { Queries } from '../store/schema.ts';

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
