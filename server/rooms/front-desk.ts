import { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import type { Admission, Identity, Links } from '../../shared/protocol/messages.ts';
import { type Address, BYTES, bytesOf } from '../budgets.ts';
import { newCode } from '../ids.ts';
import { announceClosure } from '../operator/closures.ts';
import type { Services } from '../services.ts';
import { steadyClock } from '../steady-clock.ts';
import { loadProgress } from '../store/achievements.ts';
import type { Work } from '../store/journal.ts';
import { isMatchLive } from '../store/matches.ts';
import { openTable } from '../store/openings.ts';
import { findTable, findTableByCode } from '../store/tables.ts';
import { checkEntry, isMember, KICKED } from '../tables/seating.ts';
import { modeOf, requestedTable, type Table } from '../tables/table.ts';
import type { Directory } from './directory.ts';
import { TOUCH_MS } from './play-room.ts';
import { FULL, type Usher } from './usher.ts';

const EXPIRED = new Refusal('expired', 'This room has closed, because nobody used it for a while.');
const CLOSED = new Refusal('closed', 'The server has closed this room.');
const NO_ROOM = new Refusal(
  'not_found',
  'No room has this link. It has long been closed, or was not copied whole.',
);
const NEVER_BEGAN = new Refusal(
  'never_began',
  'This game did not begin, because a player did not arrive. No rating has changed.',
);

/** The only way into a room. It turns a link into a reservation, as the stored table allows. */
export class FrontDesk {
  private readonly services: Services;
  private readonly directory: Directory;
  private readonly usher: Usher;

  constructor(services: Services, directory: Directory, usher: Usher) {
    this.services = services;
    this.directory = directory;
    this.usher = usher;
  }

  async createTable(request: unknown, host: Identity, address: Address): Promise<Links | Refusal> {
    const table = requestedTable(request, host);
    if (table instanceof Refusal) return table;
    const bytes = BYTES.table + bytesOf(table);
    return (
      (await this.checkUnlocked(table, host)) ??
      this.services.budgets.storing(address, bytes, () => this.storeTable(table))
    );
  }

  /** `first` runs in the same transaction, and can refuse the table. */
  async storeTable(table: Table, first?: Work<Refusal | undefined>): Promise<Links | Refusal> {
    const { queries, writes } = this.services.store;
    if (this.directory.isFull) return FULL;
    if (await findTableByCode(queries, table.code))
      return this.storeTable({ ...table, code: newCode() }, first);
    const opened = await writes.run(
      async (db) => (await first?.(db)) ?? openTable(db, table, this.services.timing.tableWaitMs),
    );
    if (opened instanceof Refusal) return opened;
    if (opened.displaced) announceClosure(opened.displaced);
    return { seatLink: table.seatLink, watchLink: table.watchLink };
  }

  async resolveCode(code: string): Promise<{ seatLink: string } | Refusal> {
    const table = await findTableByCode(this.services.store.queries, code);
    if (table?.closed) return CLOSED;
    return table && !(await this.hasExpired(table))
      ? { seatLink: table.seatLink }
      : new Refusal('not_found', 'No open room has this code.');
  }

  /** Watching needs no identity, though chat does. */
  async join(link: string, player: Identity | Refusal, address: Address): Promise<Admission | Refusal> {
    const table = await findTable(this.services.store.queries, link);
    if (!table || table.closed) return table ? CLOSED : NO_ROOM;
    if (
      table.game === 0 &&
      steadyClock.now() >= (table.beginBy ?? Infinity) &&
      !(await this.directory.isServed(table.id))
    )
      return NEVER_BEGAN;
    if (await this.hasExpired(table)) return EXPIRED;
    if (link !== table.seatLink)
      return this.watch(table, player instanceof Refusal ? undefined : player, address);
    if (player instanceof Refusal) return player;

    const seat = (): Promise<Admission | Refusal> => this.seat(table, player, address);
    const seated = isMember(table, player.id)
      ? await seat()
      : (checkEntry(table, player) ?? (await this.services.budgets.storing(address, BYTES.seat, seat)));
    if (!(seated instanceof Refusal) || seated.code === KICKED.code || isTemporary(seated)) return seated;
    return this.watch(table, player, address, seated);
  }

  private async seat(table: Table, player: Identity, address: Address): Promise<Admission | Refusal> {
    const reservation = await this.usher.seat(table.id, player, address);
    if (reservation instanceof Refusal) return reservation;
    const { seatLink, watchLink, code } = table;
    return { reservation, watchLink, playerId: player.id, invitation: { seatLink, code } };
  }

  private async watch(
    table: Table,
    player: Identity | undefined,
    address: Address,
    noSeat?: Refusal,
  ): Promise<Admission | Refusal> {
    const reservation = await this.usher.watch(table.id, player ?? null, address);
    if (reservation instanceof Refusal) return reservation;
    return { reservation, watchLink: table.watchLink, playerId: player?.id, noSeat };
  }

  private async checkUnlocked(table: Table, player: Identity): Promise<Refusal | undefined> {
    const needed = modeOf(table).prerequisite?.(table.settings);
    if (needed === undefined) return undefined;
    const progress = await loadProgress(this.services.store.queries, player.id, table.mode);
    return progress.some(({ stage }) => stage === needed)
      ? undefined
      : new Refusal('level_locked', `level: win level ${needed} first.`);
  }

  private async hasExpired(table: Table): Promise<boolean> {
    if (table.house.fixture && table.house.fixture.state !== 'over') return false;
    const idle = steadyClock.now() - table.touchedAt > this.services.timing.tableWaitMs + TOUCH_MS;
    return (
      idle &&
      !(await this.directory.isServed(table.id)) &&
      !(await isMatchLive(this.services.store.queries, table.matchId))
    );
  }
}
