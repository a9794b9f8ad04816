import type { SeatReservation } from '@colyseus/sdk';
import { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import type { Admission, Identity, Links } from '../../shared/protocol/messages.ts';
import type { ClusterNode, Job } from '../cluster/node.ts';
import { type Address, BYTES, bytesOf } from '../platform/budgets.ts';
import { newCode } from '../platform/ids.ts';
import type { Services } from '../platform/services.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { Work } from '../platform/write-batcher.ts';
import { closeTable } from './closing.ts';
import type { CallAnswer, TournamentCall } from './commands.ts';
import type { GameSlots } from './game-slots.ts';
import { isMatchLive, type MatchHooks } from './match-store.ts';
import { openTable } from './opening.ts';
import { loadProgress } from './progress.ts';
import { checkEntry, isMember, KICKED } from './seating.ts';
import { findTable, findTableByCode } from './table-store.ts';
import { modeOf, requestedTable, type Table } from './table.ts';
import type { Takeovers } from './takeovers.ts';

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

/** How often an open room updates its table's `touchedAt`. A table can expire up to this much late. */
export const TOUCH_MS = 5 * 60_000;

export const SERVER_FULL = new Refusal(
  'server_full',
  'The server has no room for another game just now. Try again soon.',
);

export interface TableServices extends Services {
  node: ClusterNode;
  slots: GameSlots;
  takeovers: Takeovers;
  hooks: MatchHooks[];
}

/** The rooms that serve tables, in whichever process has them. Each job takes the table's id first. */
export interface TableRooms {
  /** Whether this process has as many rooms as it may. */
  readonly isFull: boolean;
  /** Whether any process has a play room open for the table. */
  isServed(tableId: string): Promise<boolean>;
  reserveSeat: Job<[player: Identity, address: Address], SeatReservation>;
  reserveWatching: Job<[player: Identity | null, address: Address], SeatReservation>;
  call: Job<[call: TournamentCall], CallAnswer>;
  /** Closes the rooms of a table that is already marked as closed in the store. */
  close(tableId: string): void;
}

/** Creates and closes tables, and turns a link into a reservation. There is no other way into a room. */
export class TableService {
  readonly rooms: TableRooms;
  private readonly services: TableServices;

  constructor(services: TableServices, rooms: TableRooms) {
    this.services = services;
    this.rooms = rooms;
  }

  /** Closes a table permanently. Any live match is abandoned, and its id is returned. */
  async close(tableId: string): Promise<string | undefined> {
    const { store, hooks } = this.services;
    const matchId = await store.writes.run((transaction) =>
      closeTable(transaction, tableId, 'abandon', hooks),
    );
    this.rooms.close(tableId);
    return matchId;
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
    if (this.rooms.isFull) return SERVER_FULL;
    if (await findTableByCode(queries, table.code))
      return this.storeTable({ ...table, code: newCode() }, first);
    const opened = await writes.run(async (db) => (await first?.(db)) ?? openTable(db, table, this.services));
    if (opened instanceof Refusal) return opened;
    if (opened.displaced) this.rooms.close(opened.displaced);
    return { seatLink: table.seatLink, watchLink: table.watchLink };
  }

  async resolveCode(code: string): Promise<{ seatLink: string } | Refusal> {
    const table = await findTableByCode(this.services.store.queries, code);
    if (table?.closed) return CLOSED;
    return table && !(await this.hasExpired(table))
      ? { seatLink: table.seatLink }
      : new Refusal('not_found', 'No open room has this code.');
  }

  /** Reserves a seat or a spectator's place for a link. Watching needs no identity, but chatting does. */
  async join(link: string, player: Identity | Refusal, address: Address): Promise<Admission | Refusal> {
    const table = await findTable(this.services.store.queries, link);
    if (!table || table.closed) return table ? CLOSED : NO_ROOM;
    if (
      table.game === 0 &&
      steadyClock.now() >= (table.beginBy ?? Infinity) &&
      !(await this.rooms.isServed(table.id))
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
    const reservation = await this.rooms.reserveSeat(table.id, player, address);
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
    const reservation = await this.rooms.reserveWatching(table.id, player ?? null, address);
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
      !(await this.rooms.isServed(table.id)) &&
      !(await isMatchLive(this.services.store.queries, table.matchId))
    );
  }
}
