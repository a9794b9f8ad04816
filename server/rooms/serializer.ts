import { Encoder, type Schema } from '@colyseus/schema';
import { type Client, ClientState, SchemaSerializer } from 'colyseus';
import { frameOf, type SocketClient } from './socket-client.ts';

/** What all rooms encode with. Every message is copied out at once, so no room needs buffers of its own. */
export class SharedBuffers {
  /** A mode's schema is slow to describe, and never changes. */
  readonly handshakes = new Map<object, Buffer>();
  readonly patches = new Uint8Array(Encoder.BUFFER_SIZE);
  readonly states = new Uint8Array(Encoder.BUFFER_SIZE);
}

/**
 * Colyseus hands sockets a view of a buffer that it then reuses, which corrupts whatever a slow reader still
 * has queued. A client copies whatever it is handed, and this copies each patch once for all of them.
 */
export class CopyingSerializer extends SchemaSerializer<Schema> {
  private clients: Client[] = [];
  private readonly everyone = [{ state: ClientState.JOINED, raw: (patch: Uint8Array) => this.send(patch) }];
  private readonly shared: SharedBuffers;

  constructor(shared: SharedBuffers) {
    super();
    this.shared = shared;
  }

  override reset(state: Schema): void {
    this.fullEncodeBuffer = this.shared.states;
    super.reset(state);
    this.encoder.sharedBuffer = this.shared.patches;
  }

  override handshake(): Buffer {
    const kind = this.encoder.state.constructor;
    return this.shared.handshakes.getOrInsertComputed(kind, () => Buffer.from(super.handshake()));
  }

  override getFullState(): Uint8Array {
    this.needFullEncode = true;
    return super.getFullState();
  }

  override applyPatches(clients: Client[]): boolean {
    this.clients = clients;
    return super.applyPatches(this.everyone as Client[]);
  }

  private send(reused: Uint8Array): void {
    const frame = frameOf(reused);
    for (const client of this.clients)
      if (client.state === ClientState.JOINED) (client as SocketClient).sendFrame(frame);
  }
}
