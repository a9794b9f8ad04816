import type { Schema } from '@colyseus/schema';
import { type Client, ClientState, SchemaSerializer } from 'colyseus';
import { frameOf, sendFrame } from './wire.ts';

/**
 * Colyseus hands sockets a view of a buffer that it then reuses, which corrupts whatever a slow reader still
 * has queued. This copies each patch once, for all clients, and each full state.
 */
export class CopyingSerializer extends SchemaSerializer<Schema> {
  /** The client whose request is being answered. Its reply follows the patch at once. */
  asker: Client | undefined;
  private clients: Client[] = [];
  private readonly everyone = [{ state: ClientState.JOINED, raw: (patch: Uint8Array) => this.send(patch) }];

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
    this.clients = clients;
    return super.applyPatches(this.everyone as Client[]);
  }

  private send(reused: Uint8Array): void {
    const frame = frameOf(reused);
    for (const client of this.clients)
      if (client.state === ClientState.JOINED) sendFrame(client, frame, client === this.asker);
    this.asker = undefined;
  }
}
