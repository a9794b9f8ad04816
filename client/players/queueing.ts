import { CATALOGUE } from '../catalogue.ts';
import { Saved } from '../saved.ts';

/** Tracks which matchmaking queue this tab is in. The state survives navigation and reloads. */
class Queueing extends EventTarget {
  private readonly saved = new Saved<string>('queue', 'sessionStorage');
  /** The mode that was last queued for. It is offered again if the matched game never starts. */
  mode = CATALOGUE.find(({ id }) => id === this.saved.get())?.id ?? '';
  /** `dropped` means that the player is out of the queue, but the queue bar still shows the reason. */
  state: 'out' | 'waiting' | 'dropped' = this.mode ? 'waiting' : 'out';
  /** The number of joins so far. It is the queue bar's key, so that each join starts a new connection. */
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
