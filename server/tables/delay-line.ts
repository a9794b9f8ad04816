import { steadyClock } from '../platform/steady-clock.ts';
import type { Scheduled } from './history.ts';

/** Holds items until they are due, and releases them in the order in which they were added. */
export class DelayLine<T> {
  private readonly waiting: Scheduled<T>[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly release: (item: T) => void;

  constructor(release: (item: T) => void) {
    this.release = release;
  }

  add(scheduled: Scheduled<T>): void {
    if (this.waiting.push(scheduled) === 1) this.drain();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private drain(): void {
    while (this.waiting.length > 0) {
      const wait = this.waiting[0].due - steadyClock.now();
      if (wait > 0) return void (this.timer = setTimeout(() => this.drain(), wait));
      this.release(this.waiting.shift()!.item);
    }
  }
}
