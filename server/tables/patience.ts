import type { TaskQueue } from '../queue.ts';

/** Acts on conditions that have lasted too long, such as a player's absence. */
export class Patience {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly queue: TaskQueue;
  private readonly canPlayersCome: () => Promise<boolean>;

  constructor(queue: TaskQueue, canPlayersCome: () => Promise<boolean>) {
    this.queue = queue;
    this.canPlayersCome = canPlayersCome;
  }

  /** Queues `act` once `holds` has been true for `ms`, in every call under this name. */
  track(name: string, holds: boolean, ms: number, act: () => unknown): void {
    if (!holds || this.queue.closed) {
      clearTimeout(this.timers.get(name));
      this.timers.delete(name);
    } else if (!this.timers.has(name)) {
      // The condition may end while the task waits its turn.
      const timer = setTimeout(() => this.queue.add(() => this.timers.get(name) === timer && act()), ms);
      this.timers.set(name, timer);
    }
  }

  /** The same for an absence. If players could not have come just then, the wait starts again. */
  trackAbsence(name: string, holds: boolean, ms: number, act: () => unknown): void {
    this.track(name, holds, ms, async () => {
      const timer = this.timers.get(name);
      const fair = await this.canPlayersCome();
      if (this.timers.get(name) === timer) return fair ? act() : timer!.refresh();
    });
  }

  stop(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
