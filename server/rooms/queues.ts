import { defineRoom, type IRoomCache, matchMaker, type RegisteredHandler } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { QueueAdmission } from '../../shared/protocol/players.ts';
import { UNRATED } from '../players/glicko.ts';
import { ratedTable, type Seeker } from '../players/pairing.ts';
import type { Services } from '../services.ts';
import { cappedRivals, heldSeat, holdSeats, releaseSeats } from '../store/rated-seats.ts';
import { latestRating } from '../store/ratings.ts';
import type { FrontDesk } from './front-desk.ts';
import { type QueueContext, RatedQueueRoom, type Seating } from './queue-room.ts';

const MAX_WAITING = 1000;

const BOT = new Refusal('forbidden', 'Quick play is rated, and so is only for people.');
const BEING_SEATED = new Refusal('unavailable', 'Your rated game is being set up. Try again soon.');
const FULL = new Refusal('server_full', `A queue takes at most ${MAX_WAITING} players.`);

/** The only way into a queue, and the way from there to a table. All that a queue knows comes from the store. */
export class Queues {
  private readonly rooms = new Map<string, Promise<IRoomCache>>();

  constructor(
    private readonly services: Services,
    private readonly desk: FrontDesk,
  ) {}

  definition(): RegisteredHandler {
    const context: Omit<QueueContext, 'mode'> = {
      matchRoomName: 'play',
      services: this.services,
      seat: (mode, pair) => this.seat(mode, pair),
      onClosing: (mode) => this.rooms.delete(mode),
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
    if (!this.rooms.has(mode)) this.rooms.set(mode, matchMaker.createRoom('queue', { mode }));
    const room = await this.rooms.get(mode)!;
    if (room.clients >= MAX_WAITING) return FULL;
    return { reservation: await matchMaker.reserveSeatFor(room, {}, seeker) };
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
