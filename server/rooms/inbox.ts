import type { Client } from 'colyseus';
import type { WriteBatcher } from '../store/journal.ts';
import { socketUnder } from './socket-client.ts';

/** A flood reaches its room's limit on messages after this many. */
const MAX_HELD = 500;

export type Receive = (client: Client, frame: Buffer) => void;

/**
 * On a busy server a move must wait for the next commit anyway. Here it does that waiting unread, so that the group is
 * played in one go. A move played alone, after each wake, finds none of its code in the processor's caches.
 */
export class Inbox {
  /** When the message that is being delivered came, if it was held. */
  arrivedAt: number | undefined;
  private held: { receive: Receive; client: Client; frame: Buffer; arrivedAt: number }[] = [];
  private readonly writes: Pick<WriteBatcher, 'gathering'>;

  constructor(writes: Pick<WriteBatcher, 'gathering'>) {
    this.writes = writes;
  }

  /** What a client sent before it hung up is delivered while it is still in its room. */
  follow(client: Client): void {
    socketUnder(client.ref).on('end', this.deliver).on('error', this.deliver);
  }

  take(receive: Receive, client: Client, frame: Buffer): void {
    if (this.held.length === 0) {
      const gathering = this.writes.gathering();
      if (!gathering) return receive(client, frame);
      void gathering.then(this.deliver);
    }
    if (this.held.push({ receive, client, frame, arrivedAt: performance.now() }) >= MAX_HELD) this.deliver();
  }

  /** Delivers all that is held if any of it is for this receiver, whose next message cannot wait. */
  clearFor(receive: Receive): void {
    if (this.held.some((message) => message.receive === receive)) this.deliver();
  }

  private readonly deliver = (): void => {
    for (const { receive, client, frame, arrivedAt } of this.held.splice(0)) {
      this.arrivedAt = arrivedAt;
      receive(client, frame);
    }
    this.arrivedAt = undefined;
  };
}
