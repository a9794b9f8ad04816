import pLimit from 'p-limit';
import type { Logger } from 'pino';
import type { Refusal } from '../../shared/game/refusal.ts';
import { batchLoader } from '../platform/batch-loader.ts';
import { logFailure } from '../platform/outage.ts';
import type { Queries } from '../platform/schema.ts';
import { type Job, type LeaseKind, type LeaseName, MOVING, type Owners } from './node.ts';
import type { ClusterRpc } from './rpc.ts';

const MAX_DROPPED_AT_ONCE = 5000;

/** The result of claiming a lease, and the callers in this process that are using it. */
interface LeaseUse {
  owner: Promise<string | undefined>;
  users: Set<{ onLost?: () => void }>;
}

/** Implements `Owners` with leases in the database. A lease is cached for as long as this process uses it. */
export class Leases implements Owners {
  private readonly uses = new Map<string, LeaseUse>();
  /** Leases that this process no longer uses, but may still hold in the database. */
  private readonly unused = new Set<string>();
  private readonly claims;
  private readonly owners;
  /** Claims and releases run one at a time, so that a late release cannot undo a new claim. */
  private readonly queue = pLimit(1);
  private open = false;
  private readonly db: Queries;
  private readonly processId: string;
  private readonly rpc: ClusterRpc;

  constructor(db: Queries, processId: string, rpc: ClusterRpc, log: Logger) {
    this.db = db;
    this.processId = processId;
    this.rpc = rpc;
    this.claims = batchLoader((names) =>
      this.queue(() => claimLeases(db, processId, names)).catch((error: unknown) => {
        logFailure(log, error, 'Leases could not be claimed.');
        throw error;
      }),
    );
    this.owners = batchLoader((names) => loadOwners(db, names));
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
    return ((await this.owners.load(name)) ?? this.processId) !== this.processId;
  }

  async pin(transaction: Queries, kind: LeaseKind, keys: string[]): Promise<string[]> {
    const pinned = await pinLeases(
      transaction,
      this.processId,
      keys.map((key) => `${kind}:${key}`),
    );
    return keys.filter((key) => pinned.has(`${kind}:${key}`));
  }

  /** Allows leases to be acquired. It is called once the process is registered in the database. */
  resume(): void {
    this.open = true;
  }

  /** Tells every user that its lease is lost, and acquires no more leases until `resume`. */
  loseAll(): void {
    this.open = false;
    const users = [...this.uses.values()].flatMap((use) => [...use.users]);
    this.uses.clear();
    for (const { onLost } of users) onLost?.();
  }

  dropUnused(): Promise<void> {
    return this.queue(async () => {
      const names = this.unused.values().take(MAX_DROPPED_AT_ONCE).toArray();
      if (names.length === 0) return;
      for (const name of names) this.unused.delete(name);
      await dropLeases(this.db, this.processId, names).catch(() => {
        for (const name of names) if (!this.uses.has(name)) this.unused.add(name);
      });
    });
  }

  /** Resolves to a release function if this process gets the lease, or else to the id of its owner, if known. */
  private async hold(name: string, onLost?: () => void): Promise<(() => void) | string | undefined> {
    if (!this.open) return undefined;
    this.unused.delete(name);
    const use = this.uses.get(name) ?? { owner: this.claims.load(name), users: new Set() };
    const user: { onLost?: () => void } = {};
    this.uses.set(name, use);
    use.users.add(user);
    const leave = (mayBeOurs: boolean): void => {
      if (!use.users.delete(user) || use.users.size > 0) return;
      if (this.uses.get(name) === use) this.uses.delete(name);
      if (mayBeOurs && !this.uses.has(name)) this.unused.add(name);
    };

    // A claim that failed may still have been stored, so its lease is marked for release.
    const owner = await use.owner.catch(() => undefined);
    if (owner !== this.processId) {
      leave(owner === undefined);
      return owner;
    }
    if (this.uses.get(name) !== use) return void leave(true);
    user.onLost = onLost;
    return () => leave(true);
  }
}

/** Claims the leases that are free, and returns the owner of each name. */
async function claimLeases(db: Queries, processId: string, names: string[]): Promise<Map<string, string>> {
  await db
    .insertInto('leases')
    // Every process inserts in sorted order, so that two claims cannot deadlock.
    .values(names.toSorted().map((name) => ({ name, process_id: processId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return loadOwners(db, names);
}

async function loadOwners(db: Queries, names: string[]): Promise<Map<string, string>> {
  const rows = await db.selectFrom('leases').selectAll().where('name', 'in', names).execute();
  return new Map(rows.map((row) => [row.name, row.process_id]));
}

async function dropLeases(db: Queries, processId: string, names: string[]): Promise<void> {
  await db.deleteFrom('leases').where('process_id', '=', processId).where('name', 'in', names).execute();
}

/** Returns the names whose leases the process holds, and locks those leases until the transaction ends. */
async function pinLeases(transaction: Queries, processId: string, names: string[]): Promise<Set<string>> {
  const rows = await transaction
    .selectFrom('leases')
    .select('name')
    .where('name', 'in', names)
    .where('process_id', '=', processId)
    .forKeyShare()
    .execute();
  return new Set(rows.map(({ name }) => name));
}
