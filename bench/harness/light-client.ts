import { Decoder, decode, type Schema } from '@colyseus/schema';
import { Protocol, type SeatReservation } from '@colyseus/sdk';
import { Packr } from 'msgpackr';
import { WebSocket } from 'ws';
import { newSecret } from '../../server/platform/ids.ts';
import type { View } from '../../shared/game/mode.ts';
import type { Refused } from '../../shared/protocol/messages.ts';
import type { TableState } from '../../shared/protocol/state.ts';
import { AS_OPERATOR } from './servers.ts';

/** This packs messages as the SDK does, so that the server reads the same bytes as from a real client. */
const PACKR = new Packr();
/** Request ids stay below this number, so that each fits in one byte. */
const IDS = 128;

interface Waiter {
  resolve: () => void;
  reject: (error: Error) => void;
}

/** Joins a room without the SDK, and passes every later frame to `onFrame`. */
export function dial(
  url: string,
  reservation: SeatReservation,
  onFrame: (frame: Buffer) => void,
  headers: Record<string, string> = AS_OPERATOR,
): WebSocket {
  const { processId, roomId, sessionId, publicAddress } = reservation;
  const address = publicAddress ? `ws://${publicAddress}` : url;
  const socket = new WebSocket(`${address}/${processId}/${roomId}?sessionId=${sessionId}`, {
    headers,
  });
  return socket.on('message', (frame: Buffer) => {
    if (frame[0] === Protocol.JOIN_ROOM) socket.send(Buffer.of(Protocol.JOIN_ROOM));
    else onFrame(frame);
  });
}

/**
 * A client that is cheap enough to run by the thousand. It sends the same requests as the real client and keeps the
 * room's state, but it verifies no replay, sends no ping and never reconnects.
 */
export class LightClient<V extends View = View> {
  readonly socket: WebSocket;
  readonly state: Required<TableState<V>>;
  onPatch: (() => void) | undefined;
  /** Called for each plain message from the room. In these suites, such a message is always a refusal. */
  onMessage: (() => void) | undefined;
  private readonly decoder: Decoder;
  private readonly requests = new Map<number, Waiter>();
  private sent = 0;
  private watcher: (Waiter & { holds: () => unknown }) | undefined;

  /** Resolves once the room's first state has arrived. */
  static async join<V extends View>(
    ...parameters: ConstructorParameters<typeof LightClient>
  ): Promise<LightClient<V>> {
    const client = new LightClient<V>(...parameters);
    await client.sees(() => client.state.mode);
    return client;
  }

  constructor(
    url: string,
    reservation: SeatReservation,
    blank: Schema & TableState,
    headers?: Record<string, string>,
  ) {
    this.state = blank as unknown as Required<TableState<V>>;
    this.decoder = new Decoder(blank);
    this.socket = dial(url, reservation, (frame) => this.receive(frame), headers)
      .on('error', (error) => this.fail(error))
      .on('close', (code) => this.fail(new Error(`A client was dropped, with code ${code}.`)));
  }

  /** Resolves once the state meets the condition. Only one call may be waiting at a time. */
  sees(holds: () => unknown): Promise<void> {
    if (holds()) return Promise.resolve();
    return new Promise((resolve, reject) => (this.watcher = { holds, resolve, reject }));
  }

  /** Rejects if the server refuses the request. */
  request(type: string, payload?: unknown): Promise<void> {
    const id = this.sent++ % IDS;
    const parts = [Buffer.from([Protocol.ROOM_REQUEST, id]), PACKR.pack(type)];
    if (payload !== undefined) parts.push(PACKR.pack(payload));
    return new Promise((resolve, reject) => {
      if (this.socket.readyState !== WebSocket.OPEN || this.requests.has(id))
        throw new Error('The server has stopped answering a client.');
      this.requests.set(id, { resolve, reject });
      this.socket.send(Buffer.concat(parts));
    });
  }

  /** Declares the player ready for the table's next game. */
  ready(): Promise<void> {
    return this.request('ready', { game: this.state.game + 1, contribution: newSecret() });
  }

  send(type: string, payload: unknown): void {
    this.socket.send(Buffer.concat([Buffer.of(Protocol.ROOM_DATA), PACKR.pack(type), PACKR.pack(payload)]));
  }

  close(): void {
    this.socket.close();
  }

  private receive(frame: Buffer): void {
    const at = { offset: 1 };
    if (frame[0] === Protocol.ROOM_STATE || frame[0] === Protocol.ROOM_STATE_PATCH) {
      this.decoder.decode(frame, at);
      this.onPatch?.();
      if (!this.watcher?.holds()) return;
      this.watcher.resolve();
      this.watcher = undefined;
    } else if (frame[0] === Protocol.ROOM_DATA) {
      this.onMessage?.();
    } else if (frame[0] === Protocol.ROOM_RESPONSE) {
      const id = decode.number(frame, at);
      const request = this.requests.get(id)!;
      this.requests.delete(id);
      const status = frame[at.offset++];
      const refusal = at.offset < frame.length && (PACKR.unpack(frame.subarray(at.offset)) as Refused);
      if (status === 0 && !refusal) request.resolve();
      else request.reject(new Error(`A request was refused: ${JSON.stringify(refusal)}`));
    }
  }

  private fail(error: Error): void {
    this.watcher?.reject(error);
    for (const { reject } of this.requests.values()) reject(error);
  }
}
