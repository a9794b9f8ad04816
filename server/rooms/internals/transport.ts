import type { IncomingMessage } from 'node:http';
import {
  CloseCode,
  connectClientToRoom,
  createAuthContext,
  matchMaker,
  type ServerError,
  WebSocketTransport,
} from 'colyseus';
import type { WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../platform/rate-limits.ts';
import type { Sockets } from '../../platform/sockets.ts';
import { SocketClient, socketUnder } from './outgoing.ts';

/** Matches a room's URL. If Colyseus cannot parse a socket's URL, it keeps the socket open with no room's limits. */
const ROOM_ADDRESS = /^\/[^?]*\?(.*&)?sessionId=[\w-]/;
const ROUND_MS = 3000;
/** A socket is pinged after one round of silence, and closed after this many. */
const SILENT_ROUNDS = 3;
/** Sockets are checked in this many groups per round, so that a move never waits behind thousands of pings. */
const SLICES = 30;

/**
 * Colyseus's WebSocket transport, changed to use `SocketClient`, to accept only sockets for rooms, and to ping only
 * silent sockets. Colyseus pings every socket in one burst, every three seconds. Replacing those pings was measured to
 * save about 6% of a move's CPU.
 */
export class Transport extends WebSocketTransport {
  constructor(sockets: Sockets) {
    super({
      noServer: true,
      maxPayload: MAX_MESSAGE_BYTES,
      verifyClient: ({ req }: { req: IncomingMessage }, decide: (accept: boolean, status: number) => void) =>
        ROOM_ADDRESS.test(req.url!)
          ? void sockets.admit(req, holdsSeat).then((may) => decide(may, 429))
          : decide(false, 400),
    });
    this.wss.on('connection', (socket, request) => sockets.limitMessages(socket, request));
  }

  /** Colyseus calls this method unbound, so it cannot use `this`. */
  protected override async onConnection(
    this: void,
    socket: WebSocket,
    { url }: IncomingMessage,
  ): Promise<void> {
    const { pathname, searchParams } = new URL(`ws://server${url}`);
    const client = new SocketClient(searchParams.get('sessionId')!, socket);
    // `ws` closes a failed socket itself. The listener only keeps the error from being thrown.
    socket.on('error', () => undefined);
    try {
      const room = matchMaker.getLocalRoomById(pathname.split('/').at(-1)!);
      await connectClientToRoom(room, client, createAuthContext({ headers: {} }), {
        skipHandshake: searchParams.has('skipHandshake'),
      });
    } catch (error) {
      const { code, message } = error as ServerError;
      client.error(code, message);
      client.leave(CloseCode.WITH_ERROR);
    }
  }

  protected override autoTerminateUnresponsiveClients(): void {
    const slices = Array.from(
      { length: SLICES },
      () => new Map<WebSocket, { read: number; silent: number }>(),
    );
    let joined = 0;
    let turn = 0;
    this.wss.on('connection', (socket) => {
      const slice = slices[joined++ % SLICES].set(socket, { read: 0, silent: 0 });
      socket.once('close', () => slice.delete(socket));
    });
    this.pingInterval = setInterval(() => {
      for (const [socket, activity] of slices[turn++ % SLICES]) {
        const { bytesRead } = socketUnder(socket);
        activity.silent = bytesRead === activity.read ? activity.silent + 1 : 0;
        activity.read = bytesRead;
        if (activity.silent >= SILENT_ROUNDS) socket.terminate();
        else if (activity.silent === 1) socket.ping();
      }
    }, ROUND_MS / SLICES);
  }
}

/** A player with a reserved seat is exempt from the socket limit. That is safe because a seat allows few sockets. */
function holdsSeat({ url }: IncomingMessage): boolean {
  const address = URL.parse(`ws://server${url}`);
  const room = address && matchMaker.getLocalRoomById(address.pathname.split('/').at(-1)!);
  return room?.roomName === 'play' && room.hasReservedSeat(address!.searchParams.get('sessionId') ?? '');
}
