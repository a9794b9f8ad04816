import type { Logger } from 'pino';
import type { Refusal } from '../../shared/game/refusal.ts';
import { Batches } from '../batches.ts';
import {
  claimLeases,
  dropLeases,
  type LeaseKind,
  type LeaseName,
  loadOwners,
  pinLeases,
} from '../store/leases.ts';
import { logFailure } from '../store/outage.ts';
import type { Queries } from '../store/schema.ts';
import type { ClusterRpc } from './courier.ts';
import { type Job, MOVING, type Owners } from './owners.ts';

const MAX_DROPPED_AT_ONCE = 5000;

/** Who in this process is using a name. */
interface LeaseUse {
  owner: Promise<string | undefined>;
  users: Set<{ onLost?: () => void }>;
}

/** Ownership in a cluster. The database has the last word, and this remembers what it said of this process. */
export class Leases implements Owners {
  private readonly uses = new Map<string, LeaseUse>();
  /** Names that nothing here uses, and that the database may still count as this process's. */
  private readonly unused = new Set<string>();
  private readonly claims;
  private readonly owners;
  /** Claims and drops go one at a time, so that a late drop cannot undo a new claim. */
  private turn: Promise<unknown> = Promise.resolve();
  private open = false;
  private readonly db: Queries;
  private readonly processId: string;
  private readonly rpc: ClusterRpc;

  constructor(db: Queries, processId: string, rpc: ClusterRpc, log: Logger) {
    this.db = db;
    this.processId = processId;
    this.rpc = rpc;
    this.claims = new Batches((names) =>
      this.inTurn(() => claimLeases(db, processId, names)).catch((error: unknown) => {
        logFailure(log, error, 'Leases could not be claimed.');
        throw error;
      }),
    );
    this.owners = new Batches((names) => loadOwners(db, names));
  }

  async acquire(name: LeaseName, onLost: () => void): Promise<(() => void) | undefined> {
    const held = await this.hold(name, onLost);
    return typeof held === 'function' ? held : undefined;
  }

  route<Args extends unknown[], T>(title: string, kind: LeaseKind, job: Job<Args, T>): Job<Args, T> {
    const run = async (args: [string, ...Args], forward: boolean): Promise<T | Refusal> => {
      const held = await this.hold(`${kind}:${args[0]}`);
      if (typeof held === 'function') return job(...args).finally(held);
      return held && forward ? this.rpc.ask<T>(held, title, args) : MOVING;
    };
    this.rpc.answer(title, (args) => run(args as [string, ...Args], false));
    return (...args) => run(args, true);
  }

  async isOwnedElsewhere(name: LeaseName): Promise<boolean> {
    return ((await this.owners.get(name)) ?? this.processId) !== this.processId;
  }

  async pin(transaction: Queries, kind: LeaseKind, keys: string[]): Promise<string[]> {
    const pinned = await pinLeases(
      transaction,
      this.processId,
      keys.map((key) => `${kind}:${key}`),
    );
    return keys.filter((key) => pinned.has(`${kind}:${key}`));
  }

  /** Once the process is enrolled. */
  resume(): void {
    this.open = true;
  }

  /** Ends every use, and takes no name until `resume`. */
  surrender(): void {
    this.open = false;
    const users = [...this.uses.values()].flatMap((use) => [...use.users]);
    this.uses.clear();
    for (const { onLost } of users) onLost?.();
  }

  dropUnused(): Promise<void> {
    return this.inTurn(async () => {
      const names = this.unused.values().take(MAX_DROPPED_AT_ONCE).toArray();
      if (names.length === 0) return;
      for (const name of names) this.unused.delete(name);
      await dropLeases(this.db, this.processId, names).catch(() => {
        for (const name of names) if (!this.uses.has(name)) this.unused.add(name);
      });
    });
  }

  /** Resolves to a function that lets the name go, or else to its owner, if it has one. */
  private async hold(name: string, onLost?: () => void): Promise<(() => void) | string | undefined> {
    if (!this.open) return undefined;
    this.unused.delete(name);
    const use = this.uses.get(name) ?? { owner: this.claims.get(name), users: new Set() };
    const user: { onLost?: () => void } = {};
    this.uses.set(name, use);
    use.users.add(user);
    const leave = (mayBeOurs: boolean): void => {
      if (!use.users.delete(user) || use.users.size > 0) return;
      if (this.uses.get(name) === use) this.uses.delete(name);
      if (mayBeOurs && !this.uses.has(name)) this.unused.add(name);
    };

    // A claim that failed may have been stored all the same.
    const owner = await use.owner.catch(() => undefined);
    if (owner !== this.processId) {
      leave(owner === undefined);
      return owner;
    }
    if (this.uses.get(name) !== use) return void leave(true);
    user.onLost = onLost;
    return () => leave(true);
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const outcome = this.turn.then(task);
    this.turn = outcome.catch(() => undefined);
    return outcome;
  }
}
