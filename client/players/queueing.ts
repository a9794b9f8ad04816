/** The queue that this tab waits in. It belongs to no page, so the wait goes on from one page to the next. */
class Queueing extends EventTarget {
  /** The latest queue, which is offered again if its game falls through. */
  mode = '';
  /** `dropped` is out of the queue, with the reason still on show. */
  state: 'out' | 'waiting' | 'dropped' = 'out';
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
    this.dispatchEvent(new Event('change'));
  }
}

export const queueing = new Queueing();
