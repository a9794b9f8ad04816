import type { SeatReservation } from '@colyseus/sdk';
import { defineRoom, matchMaker, type RegisteredHandler, type Room } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import { MODES } from '../../shared/modes/registry.ts';
import { defineSchemas } from '../../shared/protocol/projection.ts';
import { MOVING, type RoomHost } from '../cluster/node.ts';
import type { Matchmaker, ReserveInQueue } from '../matchmaking/matchmaker.ts';
import type { Address } from '../platform/budgets.ts';
import type { SignOut } from '../players/accounts.ts';
import { ChatLimits } from '../tables/chat.ts';
import { SERVER_FULL, type TableRooms, type TableServices } from '../tables/table-service.ts';
import { unservedTables } from '../tables/takeovers.ts';
import { disconnectPlayer } from './internals/closing.ts';
import { Inbox } from './internals/incoming.ts';
import { SharedBuffers } from './internals/outgoing.ts';
import { LocalRooms, type OpenRoom } from './local-rooms.ts';
import type { JoinOptions } from './places.ts';
import { PlayRoom } from './play-room.ts';
import { type QueueContext, RatedQueueRoom } from './queue-room.ts';
import type { RoomContext, TableRoom } from './table-room.ts';
import { WatchRoom } from './watch-room.ts';

const TOPICS = { signOuts: 'dismissals', closures: 'closures' };

type RoomKind = 'play' | 'watch' | 'queue';

/** Finds, opens and closes this process's Colyseus rooms, and passes requests for other rooms to their processes. */
export class RoomRegistry implements TableRooms, RoomHost {
  readonly reserveSeat: TableRooms['reserveSeat'];
  readonly reserveWatching: TableRooms['reserveWatching'];
  readonly reserveInQueue: ReserveInQueue;
  readonly call: TableRooms['call'];
  private readonly services: TableServices;
  private readonly maxRooms: number;
  private readonly tableRooms: LocalRooms;
  private readonly queueRooms: LocalRooms;
  private stopped = false;

  constructor(services: TableServices, maxRooms: number) {
    const { owners } = services.node;
    this.services = services;
    this.maxRooms = maxRooms;
    this.tableRooms = new LocalRooms(owners);
    this.queueRooms = new LocalRooms(owners);

    this.reserveSeat = owners.route('seat', 'play', async (tableId, player, address) => {
      const room = await this.openForJoin<PlayRoom>('play', tableId, address);
      if (room instanceof Refusal) return room;
      // The reservation comes first, because it keeps the room open while the seat is stored.
      const reservation = await reserve(room, player, address);
      return reservation instanceof Refusal
        ? reservation
        : ((await room.instance.liveTable.admit(player)) ?? reservation);
    });
    this.reserveWatching = owners.route('watch', 'watch', async (tableId, player, address) => {
      const room = await this.openForJoin<WatchRoom>('watch', tableId, address);
      return room instanceof Refusal
        ? room
        : (room.instance.places.check(address) ?? reserve(room, player, address));
    });
    this.reserveInQueue = owners.route('queue', 'queue', async (mode, seeker, address) => {
      const room = await this.queueRooms.open<RatedQueueRoom>(`queue:${mode}`, { mode });
      return room instanceof Refusal
        ? room
        : (room.instance.places.check(address) ?? reserve(room, seeker, address));
    });
    this.call = owners.route('call', 'play', async (tableId, call) => {
      const room = await this.tableRooms.open<PlayRoom>(`play:${tableId}`, { tableId });
      return room instanceof Refusal ? room : room.instance.liveTable.call(call);
    });
  }

  get isEmpty(): boolean {
    return this.tableRooms.size === 0;
  }

  get isFull(): boolean {
    return this.tableRooms.size >= this.maxRooms;
  }

  /** Returns the room definitions that Colyseus's server is created with. */
  definitions(matchmaker: Matchmaker): Record<RoomKind, RegisteredHandler> {
    const { services } = this;
    const forTables: Omit<RoomContext, 'tableId'> = {
      services,
      schemas: new Map(MODES.map((mode) => [mode.id, defineSchemas(mode)])),
      buffers: new SharedBuffers(),
      inbox: new Inbox(services.store.writes),
      chatLimits: new ChatLimits(services.node.newLimiter),
      onClosing: (room, tableId, reopen) => {
        this.tableRooms.close(`${room.roomName as RoomKind}:${tableId}`, reopen);
        void reopen.then((needed) => needed && this.reopenLater(tableId));
      },
    };
    const forQueues: Omit<QueueContext, 'mode'> = {
      matchRoomName: 'play',
      services,
      matchmaker,
      onClosing: (mode) => this.queueRooms.close(`queue:${mode}`, Promise.resolve()),
    };
    return {
      play: defineRoom(PlayRoom, forTables as RoomContext),
      watch: defineRoom(WatchRoom, forTables as RoomContext),
      queue: defineRoom(RatedQueueRoom, forQueues as QueueContext),
    };
  }

  /** Call this once Colyseus has the definitions, and before any room is opened. */
  async start(): Promise<void> {
    // The metrics count rooms in memory, so that they still work while Redis is unreachable.
    const byKind = Object.entries(matchMaker.getAllHandlers()).map(([kind, handler]) => {
      const open = new Set<Room>();
      handler.on('create', (room: Room) => open.add(room)).on('dispose', (room: Room) => open.delete(room));
      return [kind, open] as const;
    });
    this.services.metrics.observeProcess(new Map(byKind));

    const { presence } = this.services.node;
    await presence.subscribe(TOPICS.closures, ({ tableId }: { tableId: string }) =>
      this.tableRooms.each((room: TableRoom) => room.tableId === tableId && room.closeWithTable()),
    );
    // A socket stays open after its token is revoked, so on a sign-out each process closes that player's sockets.
    await presence.subscribe(TOPICS.signOuts, ({ playerId, erased }: SignOut) => {
      for (const rooms of [this.tableRooms, this.queueRooms])
        rooms.each((room) => disconnectPlayer(room, playerId));
      if (erased) this.tableRooms.each((room: TableRoom) => room.erase(playerId));
    });
  }

  stop(): void {
    this.stopped = true;
  }

  async isServed(tableId: string): Promise<boolean> {
    return (
      this.tableRooms.has(`play:${tableId}`) || this.services.node.owners.isOwnedElsewhere(`play:${tableId}`)
    );
  }

  close(tableId: string): void {
    void this.services.node.presence.publish(TOPICS.closures, { tableId });
  }

  signOut(signOut: SignOut): void {
    void this.services.node.presence.publish(TOPICS.signOuts, signOut);
  }

  async tableIdOf(roomId: string): Promise<string | undefined> {
    const [room] = await matchMaker.query({ roomId });
    return room && ((await matchMaker.remoteRoomCall<TableRoom>(roomId, 'tableId')) as string | undefined);
  }

  async adopt(isOurs: (tableId: string) => boolean): Promise<void> {
    const tableIds = (await unservedTables(this.services.store.queries)).filter(isOurs);
    await Promise.all(tableIds.map((tableId) => this.reopen(tableId)));
    if (tableIds.length > 0)
      this.services.log.info({ matches: tableIds.length }, 'Rebuilt the live matches.');
  }

  resync(): void {
    this.tableRooms.each((room: TableRoom) => room.resync());
  }

  /** Opening a room replays its table's latest match, which can be slow, so it is throttled for each address. */
  private async openForJoin<R extends TableRoom>(
    kind: RoomKind,
    tableId: string,
    address: Address,
  ): Promise<OpenRoom<R> | Refusal> {
    const open = (): Promise<OpenRoom<R> | Refusal> =>
      this.tableRooms.open<R>(`${kind}:${tableId}`, { tableId });
    if (this.tableRooms.has(`${kind}:${tableId}`)) return open();
    return this.isFull ? SERVER_FULL : this.services.budgets.pace(address, open);
  }

  private async reopen(tableId: string): Promise<void> {
    if (this.stopped) return;
    // A room that cannot open logs the reason itself.
    await this.tableRooms.open(`play:${tableId}`, { tableId }).catch(() => this.reopenLater(tableId));
  }

  private reopenLater(tableId: string): void {
    setTimeout(() => void this.reopen(tableId), this.services.timing.reopenMs).unref();
  }
}

/** Reserves a place in the room. If the room has closed since it was found, `MOVING` makes the client retry. */
function reserve(
  { listing }: OpenRoom,
  auth: object | null,
  address: Address,
): Promise<SeatReservation | Refusal> {
  return matchMaker
    .reserveSeatFor(listing, { address } satisfies JoinOptions, auth ?? undefined)
    .catch(() => MOVING);
}
