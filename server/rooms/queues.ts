import type { SeatReservation } from '@colyseus/sdk';
import { defineRoom, type RegisteredHandler, type Room } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { QueueAdmission } from '../../shared/protocol/players.ts';
import type { Job } from '../cluster/owners.ts';
import { UNRATED } from '../players/glicko.ts';
import { ratedTable, type Seeker } from '../players/pairing.ts';
import type { Services } from '../services.ts';
import { cappedRivals, heldSeat, holdSeats, releaseSeats } from '../store/rated-seats.ts';
import { latestRating } from '../store/ratings.ts';
import type { FrontDesk } from './front-desk.ts';
import { LocalRooms } from './local-rooms.ts';
import { type QueueContext, RatedQueueRoom, type Seating } from './queue-room.ts';
import { reserve } from './usher.ts';

const MAX_WAITING = 1000;

const BOT = new Refusal('forbidden', 'Quick play is rated, and so is only for people.');
const BEING_SEATED = new Refusal('unavailable', 'Your rated game is being set up. Try again soon.');
const FULL = new Refusal('server_full', `A queue takes at most ${MAX_WAITING} players.`);

/** The only way into a queue, and the way from there to a table. All that a queue knows comes from the store. */
export class Queues {
  private readonly rooms: LocalRooms;
  private readonly reserve: Job<[Seeker], SeatReservation>;
  private readonly services: Services;
  private readonly desk: FrontDesk;

  constructor(services: Services, desk: FrontDesk) {
    this.services = services;
    this.desk = desk;
    const { owners } = services.site;
    this.rooms = new LocalRooms(owners);
    this.reserve = owners.route('queue', 'queue', async (mode, seeker) => {
      const room = await this.rooms.open(`queue:${mode}`, { mode });
      if (room instanceof Refusal) return room;
      return room.clients >= MAX_WAITING ? FULL : reserve(room, seeker);
    });
  }

  each(visit: (room: Room) => void): void {
    this.rooms.each(visit);
  }

  definition(): RegisteredHandler {
    const context: Omit<QueueContext, 'mode'> = {
      matchRoomName: 'play',
      services: this.services,
      seat: (mode, pair) => this.seat(mode, pair),
      onClosing: (mode) => this.rooms.close(`queue:${mode}`, Promise.resolve()),
    };
    return defineRoom(RatedQueueRoom, context as QueueContext);
  }

  async join(mode: string, player: Identity): Promise<QueueAdmission | Refusal> {
    const { queries } = this.services.store;
    if (player.bot) return BOT;
    const held = await heldSeat(queries, player.id);
    if (held) return held.seatLink ? { seatLink: held.seatLink } : BEING_SEATED;

    const latest = await latestRating(queries, player.id, mode);
    const seeker: Seeker = {
      ...player,
      rating: Math.round((latest ?? UNRATED).rating),
      provisional: (latest?.settledUntil ?? 0) <= Date.now(),
      capped: await cappedRivals(queries, player.id),
    };
    const reservation = await this.reserve(mode, seeker);
    return reservation instanceof Refusal ? reservation : { reservation };
  }

  private async seat(mode: string, pair: Seeker[]): Promise<Seating> {
    const { store, timing } = this.services;
    const table = ratedTable(mode, pair, Date.now() + timing.beginMs);
    const barred = await store.journal.run((transaction) => holdSeats(transaction, table));
    if (barred.length > 0) return { barred };
    const links = await this.desk.storeTable(table);
    if (!(links instanceof Refusal)) return { seatLink: links.seatLink };
    await store.journal.run((transaction) => releaseSeats(transaction, table));
    return { barred: [] };
  }
}
