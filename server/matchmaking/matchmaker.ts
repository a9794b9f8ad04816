import type { SeatReservation } from '@colyseus/sdk';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { QueueAdmission } from '../../shared/protocol/players.ts';
import type { Job } from '../cluster/node.ts';
import type { Address } from '../platform/budgets.ts';
import type { Services } from '../platform/services.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { UNRATED } from '../ratings/glicko.ts';
import { cappedRivals, heldSeat, holdSeats } from '../ratings/rated-seats.ts';
import { latestRating } from '../ratings/store.ts';
import type { TableService } from '../tables/table-service.ts';
import { ratedTable, type Seeker } from './pairing.ts';

const BOT = new Refusal('forbidden', 'Quick play is rated, and so is only for people.');
const NOT_FREE = new Refusal('in_play', 'A player cannot take a rated seat just now.');

/** The link to a pair's table, or else the players who cannot take a rated seat, or the `problem` that stopped both. */
export type PairSeating = { seatLink: string } | { barred: string[]; problem?: Refusal };

/** Reserves a place in a mode's queue, in the process that has the queue's room. */
export type ReserveInQueue = Job<[seeker: Seeker, address: Address], SeatReservation>;

/** Adds players to a queue, and creates a table for each pair. It keeps no state outside the database. */
export class Matchmaker {
  private readonly services: Services;
  private readonly tables: TableService;
  private readonly reserve: ReserveInQueue;

  constructor(services: Services, tables: TableService, reserve: ReserveInQueue) {
    this.services = services;
    this.tables = tables;
    this.reserve = reserve;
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

  async seat(mode: string, pair: Seeker[]): Promise<PairSeating> {
    const table = ratedTable(mode, pair, steadyClock.now() + this.services.timing.beginMs);
    let barred: string[] = [];
    // The seats and the table share one transaction, so a crash cannot leave seats held at a table that was not stored.
    const links = await this.tables.storeTable(table, async (transaction) => {
      barred = await holdSeats(transaction, table);
      return barred.length > 0 ? NOT_FREE : undefined;
    });
    if (!(links instanceof Refusal)) return { seatLink: links.seatLink };
    return links === NOT_FREE ? { barred } : { barred, problem: links };
  }
}
