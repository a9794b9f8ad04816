import type { Schema } from '@colyseus/schema';
import { type Client, ClientState, SchemaSerializer } from 'colyseus';
import type { WebSocket } from 'ws';

/** A reader this far behind is dropped. It can join again for the current state. */
const MAX_UNREAD_BYTES = 256 * 1024;
const MAX_HELD_MESSAGES = 200;

/**
 * Colyseus hands sockets a view of a buffer that it then reuses, which corrupts whatever a slow reader still
 * has queued. This copies each patch once, for all clients, and each full state.
 */
export class CopyingSerializer extends SchemaSerializer<Schema> {
  /** `handshakes` is shared by all rooms, because a mode's schema is slow to describe and never changes. */
  constructor(private readonly handshakes: Map<object, Buffer>) {
    super();
  }

  override handshake(): Buffer {
    const kind = this.encoder.state.constructor;
    if (!this.handshakes.has(kind)) this.handshakes.set(kind, Buffer.from(super.handshake()));
    return this.handshakes.get(kind)!;
  }

  override getFullState(): Uint8Array {
    return Buffer.from(super.getFullState());
  }

  override applyPatches(clients: Client[]): boolean {
    const raw = (reused: Uint8Array): void => {
      const patch = Buffer.from(reused);
      for (const client of clients) {
        if (client.state === ClientState.JOINED && !dropIfBehind(client)) client.raw(patch);
      }
    };
    return super.applyPatches([{ state: ClientState.JOINED, raw } as Client]);
  }
}

export function dropIfBehind(client: Client): boolean {
  const socket = client.ref as WebSocket;
  // Colyseus holds messages back for a client that has not finished joining, for as long as that takes.
  const { _enqueuedMessages: held } = client as { _enqueuedMessages?: unknown[] };
  const behind = socket.bufferedAmount > MAX_UNREAD_BYTES || (held?.length ?? 0) > MAX_HELD_MESSAGES;
  if (behind) socket.terminate();
  return behind;
}
