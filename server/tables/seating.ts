import { Refusal } from '../../shared/game/refusal.ts';
import { isMidSeries } from '../../shared/game/series.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { DELETED_NAME } from '../../shared/protocol/players.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { seatFor, seatOf, stateAt, type Table, type TableSnapshot, withSeats } from './table.ts';

type Named = Pick<Identity, 'id' | 'name'> & { bot?: boolean };

type Seating = Pick<Table, 'house' | 'seats' | 'matchId' | 'kicked'>;

/** The maximum length of a table's kicked list and of its muted list. The oldest ids are dropped. */
export const MAX_LISTED_IDS = 100;

export const NO_SEAT_YET = new Refusal('in_play', 'No seat is open just now. Seats open between games.');
export const KICKED = new Refusal('kicked', 'The host has removed you from this room.');
export const TABLE_FULL = new Refusal('full', 'Every seat is taken.');
export const IN_PLAY = new Refusal('in_play', 'That must wait until this game is over.');

/** Whether the player belongs in the play room: they hold a seat, or they are the host. */
export function isMember(table: Table, playerId: string): boolean {
  return (
    table.house.host?.id === playerId || (seatOf(table, playerId) >= 0 && !table.kicked.includes(playerId))
  );
}

/**
 * Returns a refusal if a new player cannot take a seat. Under a spectator delay, the reason is based on the delayed
 * state so that it leaks nothing, and nobody is seated until spectators have seen the last game end.
 */
export function checkEntry(table: Table, player: Identity): Refusal | undefined {
  if (table.kicked.includes(player.id)) return KICKED;
  if (!table.timeline) return checkSeats(table, player);
  const now = steadyClock.now();
  return (
    checkSeats(stateAt(table.timeline, now), player) ??
    (table.withheldUntil > now || checkSeats(table, player) ? NO_SEAT_YET : undefined)
  );
}

function checkSeats(table: Seating, player: Identity): Refusal | undefined {
  const present = withoutKicked(table);
  if (!present.seats.includes(null)) return TABLE_FULL;
  if (table.house.locked) return new Refusal('locked', 'The host has locked the room.');
  if (table.house.accountsOnly && !player.account)
    return new Refusal('accounts_only', 'This room seats only players with an account.');
  return isMidSeries(present.house.bestOf, present.matchId, present.seats)
    ? new Refusal('in_play', 'Seats open again once this series is decided.')
    : undefined;
}

export function withPlayer(table: Table, player: Identity): Table | Refusal {
  const { seats } = withoutKicked(table);
  const free = seats.indexOf(null);
  return free < 0 ? TABLE_FULL : withSeats(table, seats.with(free, seatFor(player)));
}

export function withoutPlayer<T extends Seating>(table: T, playerId: string): T {
  return seatOf(table, playerId) < 0
    ? table
    : withSeats(
        table,
        table.seats.map((seat) => (seat?.id === playerId ? null : seat)),
      );
}

/** Frees the seats of kicked players. A player who is kicked during a game keeps the seat until this is called. */
export function withoutKicked<T extends Seating>(table: T): T {
  return table.kicked.reduce<T>(withoutPlayer, table);
}

/** Updates a member's name and bot flag. It returns the same object if neither has changed. */
export function withName<T extends Pick<TableSnapshot, 'seats' | 'house'>>(
  table: T,
  { id, name, bot }: Named,
): T {
  const { seats, house } = table;
  const isStale = (member: Named | null): boolean =>
    member?.id === id && (member.name !== name || (bot === true && member.bot === false));
  if (![house.host, ...seats].some(isStale)) return table;
  return {
    ...table,
    seats: seats.map((seat) => (seat?.id === id ? { ...seat, name, bot: bot ?? seat.bot } : seat)),
    house: house.host?.id === id ? { ...house, host: { id, name } } : house,
  };
}

export function withKicked(table: Table, id: string): Table {
  return { ...table, kicked: [...table.kicked.filter((other) => other !== id), id].slice(-MAX_LISTED_IDS) };
}

/** Removes a deleted account's name from the table. If the table has a host, the player is also marked as kicked. */
export function withErased(table: Table, id: string): Table {
  const nameless = { id, name: DELETED_NAME };
  const timeline = table.timeline?.map((state) => withName(state, nameless));
  const renamed = { ...withName(table, nameless), timeline };
  return table.house.host && seatOf(table, id) >= 0 ? withKicked(renamed, id) : renamed;
}
