import type { SeatReservation } from '@colyseus/sdk';
import { type IRoomCache, matchMaker } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Address } from '../budgets.ts';
import { type Job, MOVING } from '../cluster/owners.ts';
import type { Services } from '../services.ts';
import type { Call, CallAnswer } from '../tables/fixture.ts';
import type { Directory, RoomKind } from './directory.ts';
import type { JoinOptions } from './places.ts';
import type { PlayRoom } from './play-room.ts';
import type { WatchRoom } from './watch-room.ts';

export const FULL = new Refusal(
  'server_full',
  'The server has no room for another game just now. Try again soon.',
);

/** Reaches a table's rooms, in whichever process has them. Each job takes the table's id first. */
export class Usher {
  readonly seat: Job<[player: Identity, address: Address], SeatReservation>;
  readonly watch: Job<[player: Identity | null, address: Address], SeatReservation>;
  readonly call: Job<[call: Call], CallAnswer | undefined>;
  private readonly services: Services;
  private readonly directory: Directory;

  constructor(services: Services, directory: Directory) {
    const { owners } = services.node;
    this.services = services;
    this.directory = directory;
    this.seat = owners.route('seat', 'play', (...args) => this.seatHere(...args));
    this.watch = owners.route('watch', 'watch', (...args) => this.watchHere(...args));
    this.call = owners.route('call', 'play', (tableId, call) => this.callHere(tableId, call));
  }

  private async seatHere(
    tableId: string,
    player: Identity,
    address: Address,
  ): Promise<SeatReservation | Refusal> {
    const room = await this.openIfSpace('play', tableId, address);
    if (room instanceof Refusal) return room;
    // The reservation comes first, because it keeps the room open while the seat is stored.
    const reservation = await reserve(room, player, address);
    return reservation instanceof Refusal
      ? reservation
      : ((await playRoom(room).admit(player)) ?? reservation);
  }

  private async watchHere(
    tableId: string,
    player: Identity | null,
    address: Address,
  ): Promise<SeatReservation | Refusal> {
    const room = await this.openIfSpace('watch', tableId, address);
    if (room instanceof Refusal) return room;
    const watchRoom = matchMaker.getLocalRoomById(room.roomId) as WatchRoom | undefined;
    return watchRoom?.places.check(address) ?? reserve(room, player ?? undefined, address);
  }

  private async callHere(tableId: string, call: Call): Promise<CallAnswer | undefined | Refusal> {
    const room = await this.directory.open('play', tableId);
    return room instanceof Refusal ? room : playRoom(room).answerCall(call);
  }

  /** A new room rebuilds its table's latest match, which can be long. */
  private async openIfSpace(
    kind: RoomKind,
    tableId: string,
    address: Address,
  ): Promise<IRoomCache | Refusal> {
    const { directory, services } = this;
    const open = (): Promise<IRoomCache | Refusal> => directory.open(kind, tableId);
    if (directory.has(kind, tableId)) return open();
    return directory.isFull ? FULL : services.budgets.pace(address, open);
  }
}

/** A room can close between being found and being asked. */
export function reserve(
  room: IRoomCache,
  auth: object | undefined,
  address: Address,
): Promise<SeatReservation | Refusal> {
  return matchMaker.reserveSeatFor(room, { address } satisfies JoinOptions, auth).catch(() => MOVING);
}

function playRoom({ roomId }: IRoomCache): PlayRoom {
  return matchMaker.getLocalRoomById(roomId) as PlayRoom;
}
