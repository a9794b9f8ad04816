import pLimit, { type LimitFunction } from 'p-limit';

/** A queue of tasks for each key. Empty queues are deleted, so unused keys take no memory. */
export class KeyedQueue {
  private readonly queues = new Map<string, { limit: LimitFunction; size: number }>();
  private readonly concurrency: number;

  constructor(concurrency = 1) {
    this.concurrency = concurrency;
  }

  /** How many of the key's tasks are running or waiting. */
  sizeOf(key: string): number {
    return this.queues.get(key)?.size ?? 0;
  }

  async run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const queue = this.queues.getOrInsertComputed(key, () => ({ limit: pLimit(this.concurrency), size: 0 }));
    queue.size++;
    try {
      return await queue.limit(task);
    } finally {
      if (--queue.size === 0) this.queues.delete(key);
    }
  }
}
