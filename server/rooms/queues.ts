import type { SeatReservation } from '@colyseus/sdk';
import { defineRoom, matchMaker, type RegisteredHandler, type Room } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { QueueAdmission } from '../../shared/protocol/players.ts';
import type { Address } from '../budgets.ts';
import type { Job } from '../cluster/owners.ts';
import { UNRATED } from '../players/glicko.ts';
import { ratedTable, type Seeker } from '../players/pairing.ts';
import type { Services } from '../services.ts';
import { steadyClock } from '../steady-clock.ts';
import { cappedRivals, heldSeat, holdSeats } from '../store/rated-seats.ts';
import { latestRating } from '../store/ratings.ts';
import type { FrontDesk } from './front-desk.ts';
import { LocalRooms } from './local-rooms.ts';
import { type QueueContext, RatedQueueRoom, type Seating } from './queue-room.ts';
import { reserve } from './usher.ts';

const BOT = new Refusal('forbidden', 'Quick play is rated, and so is only for people.');
const NOT_FREE = new Refusal('in_play', 'A player cannot take a rated seat just now.');

/** The only way into a queue, and the way from there to a table. All that a queue knows comes from the store. */
export class Queues {
  private readonly rooms: LocalRooms;
  private readonly reserve: Job<[Seeker, Address], SeatReservation>;
  private readonly services: Services;
  private readonly desk: FrontDesk;

  constructor(services: Services, desk: FrontDesk) {
    this.services = services;
    this.desk = desk;
    const { owners } = services.node;
    this.rooms = new LocalRooms(owners);
    this.reserve = owners.route('queue', 'queue', async (mode, seeker, address) => {
      const room = await this.rooms.open(`queue:${mode}`, { mode });
      if (room instanceof Refusal) return room;
      const queue = matchMaker.getLocalRoomById(room.roomId) as RatedQueueRoom | undefined;
      return queue?.places.check(address) ?? reserve(room, seeker, address);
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

  async join(mode: string, player: Identity, address: Address): Promise<QueueAdmission | Refusal> {
    const { queries } = this.services.store;
    if (player.bot) return BOT;
    const held = await heldSeat(queries, player.id);
    if (held) return { seatLink: held.seatLink };

    const latest = await latestRating(queries, player.id, mode);
    const seeker: Seeker = {
      ...player,
      rating: Math.round((latest ?? UNRATED).rating),
      provisional: (latest?.settledUntil ?? 0) <= steadyClock.now(),
      capped: await cappedRivals(queries, player.id),
    };
    const reservation = await this.reserve(mode, seeker, address);
    return reservation instanceof Refusal ? reservation : { reservation };
  }

  private async seat(mode: string, pair: Seeker[]): Promise<Seating> {
    const table = ratedTable(mode, pair, steadyClock.now() + this.services.timing.beginMs);
    let barred: string[] = [];
    // One transaction, so that a stop can never leave seats held at a table that was not stored.
    const links = await this.desk.storeTable(table, async (transaction) => {
      barred = await holdSeats(transaction, table);
      return barred.length > 0 ? NOT_FREE : undefined;
    });
    if (!(links instanceof Refusal)) return { seatLink: links.seatLink };
    return links === NOT_FREE ? { barred } : { barred, problem: links };
  }
}
