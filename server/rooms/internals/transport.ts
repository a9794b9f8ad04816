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

/** Colyseus keeps a socket open, outside any room's limits, if its address cannot be parsed. */
const ROOM_ADDRESS = /^\/[^?]*\?(.*&)?sessionId=[\w-]/;
const ROUND_MS = 3000;
/** A socket is pinged after one round of silence, and closed after this many. */
const SILENT_ROUNDS = 3;
/** Each round is spread over this many turns, so that no move waits for thousands of pings. */
const SLICES = 30;

/** Colyseus's WebSocket transport with our own clients. It takes only sockets for rooms, and pings only silent ones. */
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

  /** Colyseus calls this unbound. */
  protected override async onConnection(
    this: void,
    socket: WebSocket,
    { url }: IncomingMessage,
  ): Promise<void> {
    const { pathname, searchParams } = new URL(`ws://server${url}`);
    const client = new SocketClient(searchParams.get('sessionId')!, socket);
    // `ws` closes a socket that fails.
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
      for (const [socket, heard] of slices[turn++ % SLICES]) {
        const { bytesRead } = socketUnder(socket);
        heard.silent = bytesRead === heard.read ? heard.silent + 1 : 0;
        heard.read = bytesRead;
        if (heard.silent >= SILENT_ROUNDS) socket.terminate();
        else if (heard.silent === 1) socket.ping();
      }
    }, ROUND_MS / SLICES);
  }
}

/** A player who was given a seat is let in to it. A seat has few sockets, so this is no way round the limit. */
function holdsSeat({ url }: IncomingMessage): boolean {
  const address = URL.parse(`ws://server${url}`);
  const room = address && matchMaker.getLocalRoomById(address.pathname.split('/').at(-1)!);
  return room?.roomName === 'play' && room.hasReservedSeat(address!.searchParams.get('sessionId') ?? '');
}
