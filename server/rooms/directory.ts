import { defineRoom, type IRoomCache, matchMaker, type RegisteredHandler, type Room } from 'colyseus';
import { MODES } from '../../shared/modes/registry.ts';
import { defineSchemas } from '../../shared/protocol/projection.ts';
import type { Services } from '../services.ts';
import { tablesWithLiveMatches } from '../store/matches.ts';
import { Takeovers } from '../store/takeovers.ts';
import { ChatLimits } from './chat.ts';
import { PlayRoom } from './play-room.ts';
import type { RoomContext } from './table-room.ts';
import { WatchRoom } from './watch-room.ts';

export type RoomKind = 'play' | 'watch';

/** Finds the room that serves a table now, and builds one from the store when there is none. */
export class Directory {
  private readonly rooms = new Map<string, Promise<IRoomCache>>();
  private readonly closing = new Map<string, Promise<unknown>>();
  private stopped = false;

  constructor(private readonly services: Services) {}

  get size(): number {
    return this.rooms.size;
  }

  definitions(): Record<RoomKind, RegisteredHandler> {
    const context: Omit<RoomContext, 'tableId'> = {
      services: this.services,
      schemas: new Map(MODES.map((mode) => [mode.id, defineSchemas(mode)])),
      handshakes: new Map(),
      chatLimits: new ChatLimits(),
      takeovers: new Takeovers(this.services.store),
      onClosing: (room, tableId, reopen) => this.release(room, tableId, reopen),
    };
    return {
      play: defineRoom(PlayRoom, context as RoomContext),
      watch: defineRoom(WatchRoom, context as RoomContext),
    };
  }

  has(kind: RoomKind, tableId: string): boolean {
    return this.rooms.has(keyOf(kind, tableId));
  }

  open(kind: RoomKind, tableId: string): Promise<IRoomCache> {
    const key = keyOf(kind, tableId);
    let room = this.rooms.get(key);
    if (!room) {
      // The previous room may still be saving, and its successor must read what it saves.
      room = Promise.resolve(this.closing.get(key)).then(() => matchMaker.createRoom(kind, { tableId }));
      this.rooms.set(key, room);
      room.catch(() => this.rooms.get(key) === room && this.rooms.delete(key));
    }
    return room;
  }

  /** Gives every live match a room, in which it waits for its players. */
  async recover(): Promise<void> {
    const tableIds = await tablesWithLiveMatches(this.services.store.queries);
    await Promise.all(tableIds.map((tableId) => this.revive(tableId)));
    if (tableIds.length > 0)
      this.services.log.info({ matches: tableIds.length }, 'Rebuilt the live matches.');
  }

  stop(): void {
    this.stopped = true;
  }

  private release(room: Room, tableId: string, reopen: Promise<boolean>): void {
    const key = keyOf(room.roomName as RoomKind, tableId);
    this.rooms.delete(key);
    const closed = reopen.then((unattended) => {
      if (this.closing.get(key) === closed) this.closing.delete(key);
      if (unattended) this.reviveLater(tableId);
    });
    this.closing.set(key, closed);
  }

  private async revive(tableId: string): Promise<void> {
    if (!this.stopped) await this.open('play', tableId).catch(() => this.reviveLater(tableId));
  }

  private reviveLater(tableId: string): void {
    setTimeout(() => void this.revive(tableId), this.services.timing.reopenMs).unref();
  }
}

function keyOf(kind: RoomKind, tableId: string): string {
  return `${kind}:${tableId}`;
}
