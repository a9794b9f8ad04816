import type { Socket } from 'node:net';
import { Encoder, type Schema } from '@colyseus/schema';
import {
  type Client,
  ClientState,
  enqueueClientRaw,
  getMessageBytes,
  Protocol,
  SchemaSerializer,
} from 'colyseus';
import * as ws from 'ws';

// This file controls how patches and replies are written to a socket.

/** A client that falls this far behind in reading is disconnected. It can join again for the current state. */
const MAX_UNREAD_BYTES = 256 * 1024;
const MAX_EARLY_MESSAGES = 200;
const BINARY = { fin: true, opcode: 2, mask: false, readOnly: true, rsv1: false };

/** `ws` exports this for sending one message to many, and its types leave it out. */
const { Sender } = ws as unknown as { Sender: { frame(data: Uint8Array, options: object): Uint8Array[] } };

export function socketUnder(webSocket: object): Socket {
  return (webSocket as { _socket: Socket })._socket;
}

/** A copy of the message as a whole WebSocket frame, which any number of sockets can share. */
function frameOf(message: Uint8Array): Buffer {
  return Buffer.concat(Sender.frame(message, BINARY));
}

/**
 * Replaces Colyseus's WebSocket client. It collects the messages of one turn of the event loop and writes them to the
 * TCP socket together, so a patch and its reply share one system call. This saves about 8% of a move's CPU. It also
 * limits what is queued for a client that does not read, which Colyseus does not.
 */
export class SocketClient implements Client {
  private static waiting: SocketClient[] = [];
  declare '~messages': never;
  state: ClientState = ClientState.JOINING;
  reconnectionToken = '';
  _joinedAt = 0;
  private readonly socket: Socket;
  private unsent: Buffer[] | undefined;
  /** Colyseus queues messages here until the client has finished joining, and sets no limit on them. */
  private early: Uint8Array[] | undefined = [];
  readonly sessionId: string;
  readonly ref: ws.WebSocket;

  constructor(sessionId: string, ref: ws.WebSocket) {
    this.sessionId = sessionId;
    this.ref = ref;
    this.socket = socketUnder(ref);
  }

  private static flushAll(this: void): void {
    for (const client of SocketClient.waiting.splice(0)) client.flush();
  }

  /** Colyseus deletes this property after the join. If it were a field, V8 would then make the object slow to use. */
  get _enqueuedMessages(): Uint8Array[] | undefined {
    return this.early;
  }

  get readyState(): number {
    return this.ref.readyState;
  }

  send(type: PropertyKey, ...[payload]: unknown[]): void {
    this.enqueueRaw(getMessageBytes.raw(Protocol.ROOM_DATA, type as string, payload));
  }

  sendBytes(type: string | number, bytes: Uint8Array): void {
    this.enqueueRaw(getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, type, undefined, bytes));
  }

  error(code: number, message = ''): void {
    this.raw(getMessageBytes[Protocol.ERROR](code, message));
  }

  enqueueRaw(message: Uint8Array): void {
    enqueueClientRaw(this, message);
    if (this.early && this.early.length > MAX_EARLY_MESSAGES) this.ref.terminate();
  }

  raw(message: Uint8Array): void {
    this.sendFrame(frameOf(message));
  }

  sendFrame(frame: Buffer): void {
    if (this.unsent) return void this.unsent.push(frame);
    this.unsent = [frame];
    if (SocketClient.waiting.push(this) === 1) process.nextTick(SocketClient.flushAll);
  }

  leave(code?: number, reason?: string): void {
    this.flush();
    this.ref.close(code, reason);
  }

  close(code?: number, reason?: string): void {
    this.leave(code, reason);
  }

  private flush(): void {
    const { unsent } = this;
    this.unsent = undefined;
    if (!unsent || this.readyState !== ws.WebSocket.OPEN) return;
    if (this.state === ClientState.JOINED) this.early = undefined;
    // This is checked before the write, because one large message does not mean that the client is slow.
    if (this.socket.writableLength > MAX_UNREAD_BYTES) this.ref.terminate();
    else this.socket.write(unsent.length === 1 ? unsent[0] : Buffer.concat(unsent));
  }
}

/** The buffers that all rooms encode into. Every message is copied out at once, so no room needs its own. */
export class SharedBuffers {
  /** The description of each mode's schema, which is slow to make and never changes. */
  readonly handshakes = new Map<object, Buffer>();
  readonly patches = new Uint8Array(Encoder.BUFFER_SIZE);
  readonly states = new Uint8Array(Encoder.BUFFER_SIZE);
}

/**
 * Colyseus gives sockets a view of a buffer that it then reuses, which corrupts whatever is still queued for a slow
 * client. This serializer copies each patch once, and all of the room's clients share the copy.
 */
export class CopyingSerializer extends SchemaSerializer<Schema> {
  private readonly shared: SharedBuffers;
  private readonly clients: Client[];
  /** A fake client list. Colyseus sends each patch to its one entry, which forwards the patch to the real clients. */
  private readonly everyone = [{ state: ClientState.JOINED, raw: (patch: Uint8Array) => this.send(patch) }];

  constructor(shared: SharedBuffers, clients: Client[]) {
    super();
    this.shared = shared;
    this.clients = clients;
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

  /** Sends what has changed in the state to every client in the room. */
  override applyPatches(): boolean {
    return super.applyPatches(this.everyone as Client[]);
  }

  private send(reused: Uint8Array): void {
    const frame = frameOf(reused);
    for (const client of this.clients)
      if (client.state === ClientState.JOINED) (client as SocketClient).sendFrame(frame);
  }
}
