import { matchMaker } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Admission, Identity, Links } from '../../shared/protocol/messages.ts';
import type { Services } from '../services.ts';
import { isMatchLive } from '../store/matches.ts';
import { findTable, saveTable } from '../store/tables.ts';
import { makeTable, seatAvailableTo, type Table } from '../tables/table.ts';
import type { Directory, RoomKind } from './directory.ts';
import { type PlayRoom, TOUCH_MS } from './play-room.ts';
import { MAX_SPECTATORS } from './watch-room.ts';

const FULL = new Refusal('server_full', 'The server has no room for another game just now. Try again soon.');

/** The only way into a room. It turns a link into a reservation, as the stored table allows. */
export class FrontDesk {
  constructor(
    private readonly services: Services,
    private readonly directory: Directory,
    private readonly maxRooms: number,
  ) {}

  async createTable(request: unknown, host: Identity): Promise<Links | Refusal> {
    const table = makeTable(request, host);
    if (table instanceof Refusal) return table;
    if (this.directory.size >= this.maxRooms) return FULL;
    await this.services.store.journal.run((transaction) => saveTable(transaction, table));
    return { seatLink: table.seatLink, watchLink: table.watchLink };
  }

  /** `identify` is only called for a seat link: watching needs no identity. */
  async join(link: string, identify: () => Promise<Identity | Refusal>): Promise<Admission | Refusal> {
    const table = await findTable(this.services.store.queries, link);
    if (!table) return new Refusal('not_found', 'No room has this link. Check that it was copied whole.');
    if (await this.hasExpired(table))
      return new Refusal('expired', 'This room has closed, because nobody used it for a while.');
    if (link !== table.seatLink) return this.watch(table);

    const player = await identify();
    if (player instanceof Refusal) return player;
    return seatAvailableTo(table, player.id) < 0 ? this.watch(table) : this.seat(table, player);
  }

  private async seat(table: Table, player: Identity): Promise<Admission | Refusal> {
    if (!this.hasSpace('play', table)) return FULL;
    const room = await this.directory.open('play', table.id);
    // The reservation comes first, because it keeps the room open while the seat is stored.
    const reservation = await matchMaker.reserveSeatFor(room, {}, { playerId: player.id });
    const seat = (await matchMaker.remoteRoomCall<PlayRoom>(room.roomId, 'admit', [player])) as
      number | Refusal;
    if (typeof seat !== 'number') return seat;
    return seat < 0
      ? this.watch(table)
      : { reservation, seat, seatLink: table.seatLink, watchLink: table.watchLink };
  }

  private async watch(table: Table): Promise<Admission | Refusal> {
    if (!this.hasSpace('watch', table)) return FULL;
    const room = await this.directory.open('watch', table.id);
    if (room.clients >= MAX_SPECTATORS)
      return new Refusal('server_full', `A room takes at most ${MAX_SPECTATORS} spectators.`);
    return { reservation: await matchMaker.reserveSeatFor(room, {}), seat: null, watchLink: table.watchLink };
  }

  private hasSpace(kind: RoomKind, table: Table): boolean {
    return this.directory.size < this.maxRooms || this.directory.has(kind, table.id);
  }

  private async hasExpired(table: Table): Promise<boolean> {
    const idle = Date.now() - table.touchedAt > this.services.timing.tableWaitMs + TOUCH_MS;
    return (
      idle &&
      !this.directory.has('play', table.id) &&
      !(await isMatchLive(this.services.store.queries, table.matchId))
    );
  }
}
