import { setTimeout as delay } from 'node:timers/promises';
import { isOutage } from '../platform/outage.ts';
import type { Queries } from '../platform/schema.ts';

const BEAT_MS = 500;
/** Counted in the watcher's own beats, so that no clocks need agree, and a database outage condemns nobody. */
const MISSED_BEATS = 6;

interface HeartbeatListener {
  /** This process has a row, and may lease. */
  onEnrolled(): void;
  /** The others may have taken over all that this process had. */
  onExpelled(): void;
  /** After each beat that the database took, with the processes that have gone since the last. */
  onBeat(departed: string[]): void;
  /** This process has removed one that stopped beating. */
  onRemoved(processId: string): void;
  /** A beat has failed, and not for an outage. */
  onFault(error: unknown): void;
  /** Whether this process would be told if another removed it. */
  isReachable(): boolean;
}

/** Shows the database that this process is alive, and removes any that no longer does. */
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

  /** Frees this process's leases at once, where a death would take seconds to notice. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.beating;
    await removeProcess(this.db, this.processId).catch(() => undefined);
  }

  expel(): void {
    if (this.enrolled) this.listener.onExpelled();
    this.enrolled = false;
  }

  private async keepBeating(): Promise<void> {
    // A beat that the network has swallowed takes long to fail, so this is on a timer of its own.
    const watch = setInterval(() => {
      const cutOff =
        performance.now() - this.answeredAt > MISSED_BEATS * BEAT_MS && !this.listener.isReachable();
      if (cutOff) this.expel();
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
    if (this.enrolled && !(await recordBeat(db, processId))) this.expel();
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
      // A frozen process can hold a lock for a while, which must not delay this one's next beat.
      if (missed > 0 && missed % MISSED_BEATS === 0) void this.remove(id, beats);
    }
    listener.onBeat([...before.keys()].filter((id) => !counts.has(id)));
  }

  private async remove(id: string, beats: number): Promise<void> {
    if (await removeProcess(this.db, id, beats).catch(() => false)) this.listener.onRemoved(id);
  }
}

/** Whether any process of a cluster is beating. The rows of those that are not are removed. */
export async function isClusterAlive(db: Queries): Promise<boolean> {
  const before = await loadBeats(db);
  if (before.size === 0) return false;
  await delay(MISSED_BEATS * BEAT_MS);
  for (const [id, beats] of before) await removeProcess(db, id, beats);
  return (await loadBeats(db)).size > 0;
}

/** Whatever the process had leased before is given up. */
async function enrolProcess(db: Queries, id: string): Promise<void> {
  await removeProcess(db, id);
  await db.insertInto('processes').values({ id, beats: 0 }).execute();
}

/** Returns false if the process has been taken for dead. */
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

/** Its leases go with it. With `beats`, it is removed only if it has shown no life since. */
async function removeProcess(db: Queries, id: string, beats?: number): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('processes')
    .where('id', '=', id)
    .$if(beats !== undefined, (query) => query.where('beats', '=', beats!))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
