import { type Client, Room } from 'colyseus';
import type { Identity } from '../../shared/protocol/messages.ts';
import { Projection, type Schemas } from '../../shared/protocol/projection.ts';
import type { Services } from '../services.ts';
import type { Takeovers } from '../store/takeovers.ts';
import { TakenOver } from '../tables/ledger.ts';
import { Chat, type ChatLimits } from './chat.ts';
import {
  type Answer,
  closeAfterFault,
  dropReservations,
  guardMessages,
  MAX_MESSAGES_PER_SECOND,
} from './guards.ts';
import type { Inbox } from './inbox.ts';
import { CopyingSerializer, type SharedBuffers } from './serializer.ts';

export const REQUESTS = ['ready', 'input', 'resign', 'leave', 'host', 'chat'] as const;
export type RequestType = (typeof REQUESTS)[number];

/** A socket, with the identity that it joined under. Only a spectator can have none. */
export type RoomClient = Client<{ auth: Identity }>;

/** Set by the server alone: no route lets a client create a room or pass it options. */
export interface RoomContext {
  tableId: string;
  services: Services;
  schemas: ReadonlyMap<string, Schemas>;
  buffers: SharedBuffers;
  chatLimits: ChatLimits;
  takeovers: Takeovers;
  inbox: Inbox;
  /** `reopen` resolves once the room has stopped writing, to whether it left a live match unattended. */
  onClosing(room: Room, tableId: string, reopen: Promise<boolean>): void;
}

/** What the play room and the watch room share: one projection, and the guards that Colyseus leaves off. */
export abstract class TableRoom extends Room {
  override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND;
  protected context!: RoomContext;
  protected projection!: Projection;
  protected chat!: Chat;
  protected takenOver = false;
  private serializer!: CopyingSerializer;
  private retired: Promise<boolean> | undefined;

  /** Makes up for messages between the table's two rooms that may have been lost. */
  abstract resync(): void;
  /** Removes a deleted account's name and chat. */
  abstract erase(playerId: string): void;
  protected abstract open(): Promise<void>;
  protected abstract close(): Promise<boolean>;
  protected abstract answer(client: RoomClient, type: RequestType, payload: unknown): Answer;

  get tableId(): string {
    return this.context.tableId;
  }

  /** Its table has been closed and its match ended in the store, so nothing is left to rebuild. */
  shut(): void {
    this.takenOver = true;
    closeAfterFault(this);
  }

  override async onCreate(context: RoomContext): Promise<void> {
    this.context = context;
    this.chat = new Chat(this, context.chatLimits);
    guardMessages(this, context.services.metrics, REQUESTS, (client: RoomClient, type, payload) =>
      this.answer(client, type, payload),
    );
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
    this.serializer = new CopyingSerializer(this.context.buffers);
    super.setSerializer(this.serializer);
  }

  override onUncaughtException(error: Error): void {
    this.fail(error);
  }

  /** Ends this room alone. Its clients come back to one that is rebuilt from the store. */
  protected fail(error: unknown): void {
    this.takenOver = error instanceof TakenOver;
    void this.report(error);
    closeAfterFault(this);
  }

  /** Sends what has changed. `broadcastPatch` also looks after features that these rooms do not use. */
  protected patch(): void {
    this.serializer.applyPatches(this.clients);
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
    else log.warn({ err, tableId }, 'A room closed while the store was away.');
  }

  /** Stops the room's work, and sends whoever comes next to a new one. */
  protected retire(): Promise<boolean> {
    if (!this.retired) {
      this.retired = this.close();
      this.context.onClosing(this, this.context.tableId, this.retired);
    }
    return this.retired;
  }
}
