import { CATALOGUE } from '../catalogue.ts';
import { Saved } from '../saved.ts';

/** The queue that this tab waits in. The wait goes on from one page to the next, and through a reload. */
class Queueing extends EventTarget {
  private readonly saved = new Saved<string>('queue', 'sessionStorage');
  /** The latest queue, which is offered again if its game falls through. */
  mode = CATALOGUE.find(({ id }) => id === this.saved.get())?.id ?? '';
  /** `dropped` is out of the queue, with the reason still on show. */
  state: 'out' | 'waiting' | 'dropped' = this.mode ? 'waiting' : 'out';
  /** Each join is a new wait. */
  joins = 0;

  join(mode: string): void {
    this.mode = mode;
    this.joins++;
    this.become('waiting');
  }

  drop(): void {
    this.become('dropped');
  }

  leave(): void {
    this.become('out');
  }

  private become(state: Queueing['state']): void {
    this.state = state;
    this.saved.set(state === 'waiting' ? this.mode : '');
    this.dispatchEvent(new Event('change'));
  }
}

export const queueing = new Queueing();
