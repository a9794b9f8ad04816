import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isOutage } from './outage.ts';
import type { Database, Queries } from './schema.ts';

/**
 * Writes wait briefly so that several share one commit and one disk sync. The wait grows with the size of the previous
 * group, so it is short on a quiet server and reaches its maximum under load.
 */
const COMMIT_DELAY_MS = { perWrite: 3, most: 20 };
const MAX_GROUP = 500;
/** Work that has not started after this long is left for the next commit, so that a burst cannot delay moves. */
const WORK_MS = 15;
/** A commit that takes longer counts as an outage. */
const SLOW_MS = 1000;
const RETRY_MS = 250;

/** Runs inside a transaction. It must be idempotent, because a commit whose response is lost is retried. */
export type Work<T> = (transaction: Queries) => Promise<T>;

/** Writes many items with one statement, and returns those that it refused. It needs no transaction. */
export type BulkWrite<Item> = (db: Queries, postgres: boolean, items: Item[]) => Promise<Item[]>;

interface Write {
  job: Work<unknown> | { bulkWrite: BulkWrite<unknown>; item: unknown };
  onStall: (() => void) | undefined;
  resolve: (outcome: unknown) => void;
  reject: (error: unknown) => void;
}

/** Groups the writes of all rooms into shared commits, and retries them during a database outage. */
export class WriteBatcher {
  /** Whether writes are blocked by a database outage or a slow commit. */
  stalled = false;
  /** Called with the duration of each commit. */
  onCommit: ((ms: number) => void) | undefined;
  private pending: Write[] = [];
  private flushing: Promise<void> | undefined;
  private closed = false;
  private nextCommitAt = 0;
  private commitTimer: Promise<void> | undefined;
  private readonly database: Database;
  private readonly log: Logger;

  constructor(database: Database, log: Logger) {
    this.database = database;
    this.log = log;
  }

  /** Resolves once the item is stored, or to false if `bulkWrite` refused it. */
  add<Item>(bulkWrite: BulkWrite<Item>, item: Item, onStall?: () => void): Promise<boolean> {
    return this.enqueue({ bulkWrite: bulkWrite as BulkWrite<unknown>, item }, onStall) as Promise<boolean>;
  }

  run<T>(work: Work<T>, onStall?: () => void): Promise<T> {
    return this.enqueue(work, onStall) as Promise<T>;
  }

  /** If the next commit is being delayed, this resolves just before it starts, while a write can still join it. */
  nextCommit(): Promise<void> | undefined {
    const wait = this.nextCommitAt - performance.now();
    if (wait >= 1) this.commitTimer ??= delay(Math.round(wait)).then(() => (this.commitTimer = undefined));
    return this.commitTimer;
  }

  /** Waits for the pending writes. From now on, a failed commit rejects them all instead of being retried. */
  async close(): Promise<void> {
    this.closed = true;
    await this.flushing;
  }

  private enqueue(job: Write['job'], onStall: Write['onStall']): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.pending.push({ job, onStall, resolve, reject });
      this.flushing ??= this.flush();
      if (this.stalled) onStall?.();
    });
  }

  private async flush(): Promise<void> {
    let singly = 0;
    while (this.pending.length > 0) {
      if (this.pending.length < MAX_GROUP) await this.nextCommit();
      // Other callers of `nextCommit` get this turn of the event loop to add their writes.
      await nextTurn();
      const group = singly > 0 ? [this.pending[0]] : this.nextGroup();
      const slow = setTimeout(() => this.stall(new Error(`A commit has taken over ${SLOW_MS} ms.`)), SLOW_MS);
      try {
        const start = performance.now();
        const outcomes = await this.commit(group);
        this.onCommit?.(performance.now() - start);
        this.nextCommitAt = start + Math.min(COMMIT_DELAY_MS.perWrite * outcomes.size, COMMIT_DELAY_MS.most);
        this.endStall();
        this.pending = this.pending.filter((write) => !outcomes.has(write));
        for (const [write, outcome] of outcomes) write.resolve(outcome);
        singly--;
      } catch (error) {
        if (this.closed) {
          for (const write of this.pending.splice(0)) write.reject(error);
        } else if (isOutage(error)) {
          this.stall(error);
          await delay(RETRY_MS);
        } else if (group.length > 1) {
          // The writes are retried one at a time, so that an invalid one cannot fail the rest of its group.
          singly = group.length;
        } else {
          this.endStall();
          this.pending.shift()!.reject(error);
          singly--;
        }
      } finally {
        clearTimeout(slow);
      }
    }
    this.flushing = undefined;
  }

  /** Puts moves ahead of other work. This is safe because a room has only one write pending at a time. */
  private nextGroup(): Write[] {
    const { pending } = this;
    if (pending.length <= MAX_GROUP) return [...pending];
    const moves = pending.filter(({ job }) => typeof job !== 'function').slice(0, MAX_GROUP);
    return [...moves, ...pending.filter(({ job }) => typeof job === 'function').slice(0, MAX_GROUP)];
  }

  /** Resolves to the outcome of each write that was made. Work that was left for the next commit is omitted. */
  private commit(group: Write[]): Promise<Map<Write, unknown>> {
    const { queries, shared: postgres } = this.database;
    const firstWork = group.find(({ job }) => typeof job === 'function');
    const writeAll = async (db: Queries): Promise<Map<Write, unknown>> => {
      const bulk = group.map(({ job }) => job).filter((job) => typeof job !== 'function');
      const refused: unknown[] = [];
      for (const [bulkWrite, jobs] of Map.groupBy(bulk, (job) => job.bulkWrite))
        refused.push(
          ...(await bulkWrite(
            db,
            postgres,
            jobs.map(({ item }) => item),
          )),
        );
      const outcomes = new Map<Write, unknown>();
      const until = performance.now() + WORK_MS;
      for (const write of group) {
        const { job } = write;
        if (typeof job !== 'function') outcomes.set(write, !refused.includes(job.item));
        else if (performance.now() < until || write === firstWork) outcomes.set(write, await job(db));
      }
      return outcomes;
    };
    return firstWork ? queries.transaction().execute(writeAll) : writeAll(queries);
  }

  private stall(error: unknown): void {
    if (this.stalled) return;
    this.stalled = true;
    this.log.error({ err: error }, 'The store is not saving. Matches are paused until it does.');
    for (const write of this.pending) write.onStall?.();
  }

  private endStall(): void {
    if (this.stalled) this.log.info('The store is saving again.');
    this.stalled = false;
  }
}
