import { setTimeout as delay } from 'node:timers/promises';
import { isOutage } from '../platform/outage.ts';
import type { Queries } from '../platform/schema.ts';

const BEAT_MS = 500;
/**
 * How many heartbeats a process may miss before it is removed. Each observer counts them by its own successful
 * heartbeats, so clocks need not agree and a database outage removes no process.
 */
const MISSED_BEATS = 6;

interface HeartbeatListener {
  /** This process is registered in the database, and may acquire leases. */
  onEnrolled(): void;
  /** This process has been removed from the cluster, or may have been, so others may now hold its leases. */
  onExpelled(): void;
  /** A heartbeat has been stored. `departed` lists the processes that have left since the previous one. */
  onBeat(departed: string[]): void;
  /** This process has removed another whose heartbeats stopped. */
  onRemoved(processId: string): void;
  /** A heartbeat has failed for a reason other than a database outage. */
  onFault(error: unknown): void;
  /** Whether this process would be told if another removed it. */
  isReachable(): boolean;
}

/** Records this process's heartbeats in the database, and removes processes whose heartbeats have stopped. */
export class Heartbeat {
  private peers = new Map<string, { beats: number; missed: number }>();
  private enrolled = false;
  private answeredAt = performance.now();
  private readonly stopping = new AbortController();
  private beating: Promise<void> | undefined;
  private readonly db: Queries;
  private readonly processId: string;
  private readonly listener: HeartbeatListener;

  constructor(db: Queries, processId: string, listener: HeartbeatListener) {
    this.db = db;
    this.processId = processId;
    this.listener = listener;
  }

  /** Every live process, this one included, in the same order everywhere. */
  get members(): string[] {
    return [...this.peers.keys()];
  }

  async start(): Promise<void> {
    await this.beat();
    this.beating = this.keepBeating();
  }

  /** Releases this process's leases at once, so that the others need not wait to detect missed heartbeats. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.beating;
    await removeProcess(this.db, this.processId).catch(() => undefined);
  }

  /** Treats this process as removed from the cluster. It registers again at its next heartbeat. */
  markRemoved(): void {
    if (this.enrolled) this.listener.onExpelled();
    this.enrolled = false;
  }

  private async keepBeating(): Promise<void> {
    // A heartbeat whose packets are dropped takes a long time to fail, so this check has its own timer.
    const watch = setInterval(() => {
      const cutOff =
        performance.now() - this.answeredAt > MISSED_BEATS * BEAT_MS && !this.listener.isReachable();
      if (cutOff) this.markRemoved();
    }, BEAT_MS);
    while (await delay(BEAT_MS, true, { signal: this.stopping.signal }).catch(() => false)) {
      await this.beat().catch((error: unknown) => {
        if (!isOutage(error)) this.listener.onFault(error);
        for (const peer of this.peers.values()) peer.missed = 0;
      });
    }
    clearInterval(watch);
  }

  private async beat(): Promise<void> {
    const { db, processId, listener } = this;
    if (this.enrolled && !(await recordBeat(db, processId))) this.markRemoved();
    if (!this.enrolled) {
      await enrolProcess(db, processId);
      this.enrolled = true;
      listener.onEnrolled();
    }
    this.answeredAt = performance.now();

    const before = this.peers;
    const counts = await loadBeats(db);
    this.peers = new Map();
    for (const [id, beats] of counts) {
      const last = before.get(id);
      const missed = last?.beats === beats ? last.missed + 1 : 0;
      this.peers.set(id, { beats, missed });
      // This is not awaited, because a hung process can hold a lock that would delay the next heartbeat.
      if (missed > 0 && missed % MISSED_BEATS === 0) void this.remove(id, beats);
    }
    listener.onBeat([...before.keys()].filter((id) => !counts.has(id)));
  }

  private async remove(id: string, beats: number): Promise<void> {
    if (await removeProcess(this.db, id, beats).catch(() => false)) this.listener.onRemoved(id);
  }
}

/** Whether any process of a cluster is still sending heartbeats. It deletes the rows of those that are not. */
export async function isClusterAlive(db: Queries): Promise<boolean> {
  const before = await loadBeats(db);
  if (before.size === 0) return false;
  await delay(MISSED_BEATS * BEAT_MS);
  for (const [id, beats] of before) await removeProcess(db, id, beats);
  return (await loadBeats(db)).size > 0;
}

/** Registers the process, and releases any leases that it held before. */
async function enrolProcess(db: Queries, id: string): Promise<void> {
  await removeProcess(db, id);
  await db.insertInto('processes').values({ id, beats: 0 }).execute();
}

/** Returns false if another process has removed this one. */
async function recordBeat(db: Queries, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('processes')
    .set((process) => ({ beats: process('beats', '+', 1) }))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

async function loadBeats(db: Queries): Promise<Map<string, number>> {
  const rows = await db.selectFrom('processes').selectAll().orderBy('id').execute();
  return new Map(rows.map(({ id, beats }) => [id, beats]));
}

/** Deletes a process and its leases. If `beats` is given, it does so only if the heartbeat count is unchanged. */
async function removeProcess(db: Queries, id: string, beats?: number): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('processes')
    .where('id', '=', id)
    .$if(beats !== undefined, (query) => query.where('beats', '=', beats!))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
