import { type Client, ClientState, CloseCode, type MessageContext, Protocol, Room } from 'colyseus';
import { z } from 'zod';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity, Refused, Reply } from '../../shared/protocol/messages.ts';
import { Projection, type Schemas } from '../../shared/protocol/projection.ts';
import type { Services } from '../services.ts';
import { TakenOver } from '../tables/ledger.ts';
import { Chat, type ChatLimits } from './chat.ts';
import { CopyingSerializer, dropIfBehind } from './serializer.ts';

/** Far above any honest client, with room for the burst that follows a stall in the network. */
export const MAX_MESSAGES_PER_SECOND = 120;

export const REQUESTS = ['ready', 'input', 'resign', 'leave', 'host', 'chat'] as const;
export type RequestType = (typeof REQUESTS)[number];

/** A socket, with the identity that it joined under. Only a spectator can have none. */
export type Visitor = Client<{ auth: Identity }>;

/** Set by the server alone: no route lets a client create a room or pass it options. */
export interface RoomContext {
  tableId: string;
  services: Services;
  schemas: ReadonlyMap<string, Schemas>;
  handshakes: Map<object, Buffer>;
  chatLimits: ChatLimits;
  /** `reopen` resolves once the room has stopped writing, to whether it left a live match unattended. */
  onClosing(room: Room, tableId: string, reopen: Promise<boolean>): void;
}

interface Reservations {
  _reservedSeats: object;
  _reservedSeatTimeouts: Record<string, NodeJS.Timeout>;
  _autoDisposeTimeout: NodeJS.Timeout | undefined;
}

/** What the play room and the watch room share: one projection, and the guards that Colyseus leaves off. */
export abstract class TableRoom extends Room {
  /** Changes are patched at once. This slow beat only carries what can wait. */
  override patchRate = 1000;
  override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND;
  protected context!: RoomContext;
  protected projection!: Projection;
  protected chat!: Chat;
  protected takenOver = false;
  private retired: Promise<boolean> | undefined;

  protected abstract open(): Promise<void>;
  protected abstract close(): Promise<boolean>;
  protected abstract answer(
    client: Visitor,
    type: RequestType,
    payload: unknown,
  ): Promise<Refusal | undefined>;

  override async onCreate(context: RoomContext): Promise<void> {
    this.context = context;
    this.chat = new Chat(this, context.chatLimits);
    this.guardFrames();
    for (const type of REQUESTS) {
      const handle = async (client: Visitor, payload: unknown, message: MessageContext): Promise<Reply> =>
        this.reply(client, message, await this.answer(client, type, payload));
      this.onMessage(type, z.unknown(), handle);
    }
    this.onMessage('*', (client) =>
      this.reply(client, undefined, new Refusal('bad_request', `The messages are ${REQUESTS.join(', ')}.`)),
    );
    await this.open();
  }

  override async onDispose(): Promise<void> {
    await this.retire();
  }

  /** Colyseus keeps a disconnected room, and lets clients into it, for as long as it has a reservation. */
  override disconnect(closeCode?: number): Promise<unknown> {
    const room = this as unknown as Reservations;
    for (const timer of [room._autoDisposeTimeout, ...Object.values(room._reservedSeatTimeouts)])
      clearTimeout(timer);
    room._autoDisposeTimeout = undefined;
    room._reservedSeats = {};
    void this.retire();
    return super.disconnect(closeCode);
  }

  override hasReachedMaxClients(): boolean {
    return this.retired !== undefined;
  }

  /** Colyseus calls this with its own serializer when the state is set. */
  override setSerializer(): void {
    super.setSerializer(new CopyingSerializer(this.context.handshakes));
  }

  override onUncaughtException(error: Error): void {
    this.fail(error);
  }

  /** Ends this room alone. Its clients come back to one that is rebuilt from the store. */
  protected fail(error: unknown): void {
    this.takenOver = error instanceof TakenOver;
    const { services, tableId } = this.context;
    if (this.takenOver) services.log.warn({ tableId }, 'Another room has taken this match over.');
    else services.log.error({ err: error, tableId }, 'A room failed.');
    // A room that fails while it is being created is discarded by Colyseus, and refuses to disconnect.
    void Promise.resolve()
      .then(() => this.disconnect(CloseCode.WITH_ERROR))
      .catch(() => undefined);
  }

  protected project(mode: string): void {
    this.projection = new Projection(this.context.schemas.get(mode)!);
    this.state = this.projection.state;
  }

  /** Stops the room's work, and sends whoever comes next to a new one. */
  private retire(): Promise<boolean> {
    if (!this.retired) {
      this.retired = this.close();
      this.context.onClosing(this, this.context.tableId, this.retired);
    }
    return this.retired;
  }

  /** A `request` gets its refusal as the reply. A plain `send` has no reply, so it gets a message. */
  private reply(client: Client, message: MessageContext | undefined, refusal: Refusal | undefined): Reply {
    if (!refusal) return undefined;
    const refused: Refused = { error: { code: refusal.code, message: refusal.message } };
    if (message?.id === undefined) client.send('refused', refused);
    return refused;
  }

  /** Colyseus decodes the start of a frame outside any `try`, and queues replies without limit before a join ends. */
  private guardFrames(): void {
    const room = this as unknown as { _onMessage: (client: Client, frame: Buffer) => void };
    const receive = room._onMessage.bind(this);
    room._onMessage = (client, frame) => {
      if (dropIfBehind(client)) return;
      try {
        if (client.state === ClientState.JOINING && frame[0] !== Protocol.JOIN_ROOM)
          client.leave(CloseCode.WITH_ERROR);
        else receive(client, frame);
      } catch {
        client.leave(CloseCode.WITH_ERROR);
      }
    };
  }
}
