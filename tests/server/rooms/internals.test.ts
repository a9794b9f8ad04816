import { Encoder } from '@colyseus/schema';
import { enqueueClientRaw, Room, SchemaSerializer, WebSocketTransport } from 'colyseus';
import * as ws from 'ws';

// The files in server/rooms/internals rely on these private parts of their libraries. If a test here fails after an
// upgrade, read the library's new code and change the file that the test names. The other tests check what they do.

const sourceOf = (code) => code.toString().replaceAll(/\s+/g, ' ');

test.each([
  [
    'incoming.ts',
    'passes each frame to Room._onMessage',
    Room,
    'on("message", this._onMessage.bind(this, client))',
  ],
  [
    'incoming.ts',
    "times the limit on messages by the room's clock",
    Room.prototype._onMessage,
    'this.clock.currentTime',
  ],
  [
    'incoming.ts',
    "reads a room's clock through its `now`",
    Object.getPrototypeOf(new Room().clock.constructor),
    'this.now()',
  ],
  [
    'closing.ts',
    'keeps reservations as [options, auth, consumed]',
    Room,
    '_reservedSeats[sessionId] = [joinOptions, authData, false',
  ],
  ['closing.ts', 'has a timer for each reservation', Room, '_reservedSeatTimeouts[sessionId] = setTimeout('],
  ['closing.ts', 'has a timer that disposes of an empty room', Room, '_autoDisposeTimeout = setTimeout('],
  [
    'outgoing.ts',
    "queues a joining client's messages in _enqueuedMessages",
    enqueueClientRaw,
    '_enqueuedMessages',
  ],
  [
    'outgoing.ts',
    'deletes that queue after the join',
    Room.prototype._onMessage,
    'delete client._enqueuedMessages',
  ],
  [
    'outgoing.ts',
    "calls setSerializer when a room's state is set",
    Room,
    'this.setSerializer(new SchemaSerializer())',
  ],
  [
    'outgoing.ts',
    'encodes a full state into fullEncodeBuffer',
    SchemaSerializer.prototype.getFullState,
    'this.fullEncodeBuffer',
  ],
  [
    'outgoing.ts',
    'encodes it again if needFullEncode is set',
    SchemaSerializer.prototype.getFullState,
    'this.needFullEncode',
  ],
  [
    'outgoing.ts',
    'sends a patch to whichever clients it is given',
    SchemaSerializer.prototype.applyPatches,
    'sendClientFrame(client, encodedChanges',
  ],
  ['outgoing.ts', 'encodes patches into sharedBuffer', Encoder, 'this.sharedBuffer'],
  [
    'transport.ts',
    'hands each new socket to onConnection',
    WebSocketTransport,
    'on("connection", this.onConnection)',
  ],
  [
    'transport.ts',
    'pings from autoTerminateUnresponsiveClients',
    WebSocketTransport,
    'this.autoTerminateUnresponsiveClients(',
  ],
  [
    'transport.ts',
    'stops the pings by clearing pingInterval',
    WebSocketTransport,
    'clearInterval(this.pingInterval)',
  ],
])('%s relies on this: Colyseus %s', (_file, _fact, code, text) => {
  expect(sourceOf(code)).toContain(text);
});

test('outgoing.ts relies on this: ws keeps its TCP socket in _socket', () => {
  expect(sourceOf(ws.WebSocket.prototype.setSocket)).toContain('this._socket = socket');
});

test('outgoing.ts relies on this: ws exports Sender.frame, which makes a WebSocket frame', () => {
  const options = { fin: true, opcode: 2, mask: false, readOnly: true, rsv1: false };
  expect([...Buffer.concat(ws.Sender.frame(Buffer.of(7, 8), options))]).toEqual([0x82, 2, 7, 8]);
});
