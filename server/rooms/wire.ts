import type { Socket } from 'node:net';
import type { Client } from 'colyseus';
import * as ws from 'ws';

/** A reader this far behind is dropped. It can join again for the current state. */
const MAX_UNREAD_BYTES = 256 * 1024;
const MAX_HELD_MESSAGES = 200;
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

/** With `gather`, whatever else is sent before the event loop moves on shares the frame's system call. */
export function sendFrame(client: Client, frame: Buffer, gather: boolean): void {
  if ((client.ref as ws.WebSocket).readyState !== ws.WebSocket.OPEN || dropIfBehind(client)) return;
  const socket = socketUnder(client.ref);
  if (gather) {
    socket.cork();
    process.nextTick(uncork, socket);
  }
  socket.write(frame);
}

export function dropIfBehind(client: Client): boolean {
  const socket = client.ref as ws.WebSocket;
  // Colyseus holds messages back for a client that has not finished joining, for as long as that takes.
  const { _enqueuedMessages: held } = client as { _enqueuedMessages?: unknown[] };
  const behind = socket.bufferedAmount > MAX_UNREAD_BYTES || (held?.length ?? 0) > MAX_HELD_MESSAGES;
  if (behind) socket.terminate();
  return behind;
}

function uncork(socket: Socket): void {
  socket.uncork();
}
