import type { SeatReservation } from '@colyseus/sdk';
import { type IRoomCache, matchMaker } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { type Job, MOVING } from '../cluster/owners.ts';
import type { Services } from '../services.ts';
import type { Call, CallAnswer } from '../tables/fixture.ts';
import type { Directory, RoomKind } from './directory.ts';
import type { PlayRoom } from './play-room.ts';
import { MAX_SPECTATORS } from './watch-room.ts';

export const FULL = new Refusal(
  'server_full',
  'The server has no room for another game just now. Try again soon.',
);
const CROWDED = new Refusal('server_full', `A room takes at most ${MAX_SPECTATORS} spectators.`);

/** Reaches a table's rooms, in whichever process has them. Each job takes the table's id first. */
export class Usher {
  readonly seat: Job<[player: Identity], SeatReservation>;
  readonly watch: Job<[player: Identity | null], SeatReservation>;
  readonly call: Job<[call: Call], CallAnswer | undefined>;
  private readonly directory: Directory;

  constructor({ site: { owners } }: Services, directory: Directory) {
    this.directory = directory;
    this.seat = owners.route('seat', 'play', (tableId, player) => this.seatHere(tableId, player));
    this.watch = owners.route('watch', 'watch', (tableId, player) =>
      this.watchHere(tableId, player ?? undefined),
    );
    this.call = owners.route('call', 'play', (tableId, call) => this.callHere(tableId, call));
  }

  private async seatHere(tableId: string, player: Identity): Promise<SeatReservation | Refusal> {
    const room = await this.openIfSpace('play', tableId);
    if (room instanceof Refusal) return room;
    // The reservation comes first, because it keeps the room open while the seat is stored.
    const reservation = await reserve(room, player);
    return reservation instanceof Refusal
      ? reservation
      : ((await playRoom(room).admit(player)) ?? reservation);
  }

  private async watchHere(tableId: string, player?: Identity): Promise<SeatReservation | Refusal> {
    const room = await this.openIfSpace('watch', tableId);
    if (room instanceof Refusal) return room;
    return room.clients >= MAX_SPECTATORS ? CROWDED : reserve(room, player);
  }

  private async callHere(tableId: string, call: Call): Promise<CallAnswer | undefined | Refusal> {
    const room = await this.directory.open('play', tableId);
    return room instanceof Refusal ? room : playRoom(room).answerCall(call);
  }

  private async openIfSpace(kind: RoomKind, tableId: string): Promise<IRoomCache | Refusal> {
    const { directory } = this;
    return directory.isFull && !directory.has(kind, tableId) ? FULL : directory.open(kind, tableId);
  }
}

/** A room can close between being found and being asked. */
export function reserve(room: IRoomCache, auth: object | undefined): Promise<SeatReservation | Refusal> {
  return matchMaker.reserveSeatFor(room, {}, auth).catch(() => MOVING);
}

function playRoom({ roomId }: IRoomCache): PlayRoom {
  return matchMaker.getLocalRoomById(roomId) as PlayRoom;
}
