import { type Client, Room } from 'colyseus';
import type { Identity } from '../../shared/protocol/messages.ts';
import { Projection, type Schemas } from '../../shared/protocol/projection.ts';
import { Chat, type ChatLimits } from '../tables/chat.ts';
import { TakenOver } from '../tables/match-log.ts';
import type { TableServices } from '../tables/table-service.ts';
import { closeWithError, dropReservations } from './internals/closing.ts';
import { type Answered, answerRequests, type Inbox, MAX_MESSAGES_PER_SECOND } from './internals/incoming.ts';
import { CopyingSerializer, type SharedBuffers } from './internals/outgoing.ts';

export const REQUESTS = ['ready', 'input', 'resign', 'leave', 'host', 'chat'] as const;
export type RequestType = (typeof REQUESTS)[number];

/** A client, with the identity that it joined under. Only a spectator can have no identity. */
export type RoomClient = Client<{ auth: Identity }>;

/** A room's creation options. They are trusted, because no route lets a client create a room or pass it options. */
export interface RoomContext {
  tableId: string;
  services: TableServices;
  schemas: ReadonlyMap<string, Schemas>;
  buffers: SharedBuffers;
  inbox: Inbox;
  chatLimits: ChatLimits;
  /**
   * `reopen` resolves once the room has stopped writing. It is true if the table needs a new room, as in a live match.
   */
  onClosing(room: Room, tableId: string, reopen: Promise<boolean>): void;
}

/** The base of `PlayRoom` and `WatchRoom`: the synced state, chat, message limits, and handling of faults. */
export abstract class TableRoom extends Room {
  override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND;
  protected context!: RoomContext;
  protected projection!: Projection;
  protected chat!: Chat;
  protected lostTable = false;
  /** Rooms send patches directly through this, to skip the work in `broadcastPatch` for features they do not use. */
  protected serializer!: CopyingSerializer;
  private retired: Promise<boolean> | undefined;

  /** Recovers after messages between the table's play room and watch room may have been lost. */
  abstract resync(): void;
  /** Removes a deleted account's name and chat. */
  abstract erase(playerId: string): void;
  protected abstract open(): Promise<void>;
  protected abstract close(): Promise<boolean>;
  protected abstract answer(client: RoomClient, type: RequestType, payload: unknown): Answered;

  get tableId(): string {
    return this.context.tableId;
  }

  /** Closes the room without reopening it, because its table has been closed and its match ended in the database. */
  closeWithTable(): void {
    this.lostTable = true;
    closeWithError(this);
  }

  override async onCreate(context: RoomContext): Promise<void> {
    this.context = context;
    this.chat = new Chat(this.roomId, context.chatLimits, (type, payload) => this.broadcast(type, payload));
    answerRequests(this, context.services.metrics, REQUESTS, this.answer.bind(this));
    await this.open();
    // Colyseus cannot disconnect a room that is still being made, and discards one that throws.
    if (this.retired) throw new Error('The room closed as it opened.');
  }

  override async onDispose(): Promise<void> {
    await this.retire();
  }

  override disconnect(closeCode?: number): Promise<unknown> {
    dropReservations(this);
    void this.retire();
    return super.disconnect(closeCode);
  }

  override hasReachedMaxClients(): boolean {
    return this.retired !== undefined;
  }

  /** Colyseus calls this with its own serializer when the state is set. */
  override setSerializer(): void {
    this.serializer = new CopyingSerializer(this.context.buffers, this.clients);
    super.setSerializer(this.serializer);
  }

  override onUncaughtException(error: Error): void {
    this.fail(error);
  }

  /** Closes only this room. Its clients reconnect to a new room, which is rebuilt from the database. */
  protected fail(error: unknown): void {
    this.lostTable = error instanceof TakenOver;
    void this.report(error);
    closeWithError(this);
  }

  protected sendChatTo(client: Client): void {
    if (this.chat.lines.length > 0) client.send('chat', this.chat.lines);
  }

  protected project(mode: string): void {
    this.projection = new Projection(this.context.schemas.get(mode)!);
    this.state = this.projection.state;
  }

  private async report(err: unknown): Promise<void> {
    const { tableId, services } = this.context;
    const { log, store } = services;
    if (err instanceof TakenOver) log.warn({ tableId }, 'Another room has taken this match over.');
    else if (await store.isHealthy()) log.error({ err, tableId }, 'A room failed.');
    else log.warn({ err, tableId }, 'A room closed during a database outage.');
  }

  /** Stops the room's work and unregisters it, so that the next join opens a new room. */
  protected retire(): Promise<boolean> {
    if (!this.retired) {
      this.retired = this.close();
      this.context.onClosing(this, this.context.tableId, this.retired);
    }
    return this.retired;
  }
}
