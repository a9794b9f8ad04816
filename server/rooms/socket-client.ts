import type { Socket } from 'node:net';
import { type Client, ClientState, enqueueClientRaw, getMessageBytes, Protocol } from 'colyseus';
import * as ws from 'ws';

/** A reader this far behind is dropped. It can join again for the current state. */
const MAX_UNREAD_BYTES = 256 * 1024;
const MAX_EARLY_MESSAGES = 200;
const BINARY = { fin: true, opcode: 2, mask: false, readOnly: true, rsv1: false };

/** `ws` exports this for sending one message to many, and its types leave it out. */
const { Sender } = ws as unknown as { Sender: { frame(data: Uint8Array, options: object): Uint8Array[] } };

export function socketUnder(webSocket: object): Socket {
  return (webSocket as { _socket: Socket })._socket;
}

/** A copy of the message as a whole WebSocket frame, which any number of sockets can share. */
export function frameOf(message: Uint8Array): Buffer {
  return Buffer.concat(Sender.frame(message, BINARY));
}

/**
 * A client whose messages leave when the work in hand is done. A patch and its reply then share a system call, and
 * the writes that follow a commit run back to back, which costs less than taking turns with the rooms' code.
 */
export class SocketClient implements Client {
  private static waiting: SocketClient[] = [];
  declare '~messages': never;
  state: ClientState = ClientState.JOINING;
  reconnectionToken = '';
  _joinedAt = 0;
  private readonly socket: Socket;
  private unsent: Buffer[] | undefined;
  /** What Colyseus holds back until the client has finished joining, for as long as that takes. */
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

  /** Colyseus deletes this after the join. Were it a field, V8 would then make the client a slow hash table. */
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
    // Looked at before the write, since one large write says nothing about its reader.
    if (this.socket.writableLength > MAX_UNREAD_BYTES) this.ref.terminate();
    else this.socket.write(unsent.length === 1 ? unsent[0] : Buffer.concat(unsent));
  }
}
