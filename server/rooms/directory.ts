import { defineRoom, type IRoomCache, type RegisteredHandler, type Room } from 'colyseus';
import type { Refusal } from '../../shared/game/refusal.ts';
import { MODES } from '../../shared/modes/registry.ts';
import { defineSchemas } from '../../shared/protocol/projection.ts';
import type { RoomHost } from '../cluster/site.ts';
import type { Services } from '../services.ts';
import { Takeovers } from '../store/takeovers.ts';
import { ChatLimits } from './chat.ts';
import { Inbox } from './inbox.ts';
import { LocalRooms } from './local-rooms.ts';
import { PlayRoom } from './play-room.ts';
import { SharedBuffers } from './serializer.ts';
import type { RoomContext, TableRoom } from './table-room.ts';
import { WatchRoom } from './watch-room.ts';

export type RoomKind = 'play' | 'watch';

/** The rooms that serve tables in this process. It builds one from the store when there is none. */
export class Directory implements RoomHost {
  private readonly rooms: LocalRooms;
  private stopped = false;
  private readonly services: Services;
  private readonly maxRooms: number;

  constructor(services: Services, maxRooms: number) {
    this.services = services;
    this.maxRooms = maxRooms;
    this.rooms = new LocalRooms(services.node.owners);
  }

  get isEmpty(): boolean {
    return this.rooms.size === 0;
  }

  get isFull(): boolean {
    return this.rooms.size >= this.maxRooms;
  }

  definitions(): Record<RoomKind, RegisteredHandler> {
    const context: Omit<RoomContext, 'tableId'> = {
      services: this.services,
      schemas: new Map(MODES.map((mode) => [mode.id, defineSchemas(mode)])),
      buffers: new SharedBuffers(),
      chatLimits: new ChatLimits(this.services.node.newLimiter),
      takeovers: new Takeovers(this.services.store, this.services.node.owners),
      inbox: new Inbox(this.services.store.writes),
      onClosing: (room, tableId, reopen) => {
        this.rooms.close(`${room.roomName as RoomKind}:${tableId}`, reopen);
        void reopen.then((unattended) => unattended && this.reviveLater(tableId));
      },
    };
    return {
      play: defineRoom(PlayRoom, context as RoomContext),
      watch: defineRoom(WatchRoom, context as RoomContext),
    };
  }

  has(kind: RoomKind, tableId: string): boolean {
    return this.rooms.has(`${kind}:${tableId}`);
  }

  /** Whether any process has a play room for the table. */
  async isServed(tableId: string): Promise<boolean> {
    return this.has('play', tableId) || this.services.node.owners.isOwnedElsewhere(`play:${tableId}`);
  }

  open(kind: RoomKind, tableId: string): Promise<IRoomCache | Refusal> {
    return this.rooms.open(`${kind}:${tableId}`, { tableId });
  }

  each(visit: (room: TableRoom) => void): void {
    this.rooms.each(visit as (room: Room) => void);
  }

  async adopt(tableIds: string[]): Promise<void> {
    await Promise.all(tableIds.map((tableId) => this.revive(tableId)));
    if (tableIds.length > 0)
      this.services.log.info({ matches: tableIds.length }, 'Rebuilt the live matches.');
  }

  resync(): void {
    this.each((room) => room.resync());
  }

  stop(): void {
    this.stopped = true;
  }

  private async revive(tableId: string): Promise<void> {
    if (this.stopped) return;
    // The room has logged why it could not open.
    await this.open('play', tableId).catch(() => this.reviveLater(tableId));
  }

  private reviveLater(tableId: string): void {
    setTimeout(() => void this.revive(tableId), this.services.timing.reopenMs).unref();
  }
}
