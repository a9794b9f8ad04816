import { Refusal } from '../../shared/game/refusal.ts';
import type { HostAction, TableSettings } from '../../shared/protocol/hosting.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import {
  IN_PLAY,
  isMember,
  MAX_LISTED_IDS,
  TABLE_FULL,
  withKicked,
  withoutKicked,
  withoutPlayer,
  withPlayer,
} from './seating.ts';
import { botSeat, modeOf, occupied, seatOf, soloSeatOf, type Table, withLineup, withSeats } from './table.ts';

const NOT_HERE = new Refusal('not_here', 'That player is not in this room.');
const SOLO = new Refusal('forbidden', 'A game for one player has no room to run.');

export function checkHost(table: Table, playerId: string, { action }: HostAction): Refusal | undefined {
  if (action === 'pause' && soloSeatOf(table) === seatOf(table, playerId)) return undefined;
  if (table.house.host?.id !== playerId) return new Refusal('not_host', 'Only the host can do that.');
  return modeOf(table).seats.max === 1 && !['start', 'pause', 'mute'].includes(action) ? SOLO : undefined;
}

/** The table after a host's action. `live` says whether a game is being played at it. */
export function afterHostAction(
  table: Table,
  host: Identity,
  order: Exclude<HostAction, { action: 'start' }>,
  live: boolean,
): Table | Refusal {
  switch (order.action) {
    case 'pause':
      return live
        ? { ...table, pausedByHost: order.on }
        : new Refusal('not_started', 'No game is being played.');
    case 'lock':
      return withSettings(table, { locked: order.on });
    case 'accountsOnly':
      return withSettings(table, { accountsOnly: order.on });
    case 'mute': {
      const others = table.house.muted.filter((id) => id !== order.id);
      return withSettings(table, { muted: order.on ? [...others, order.id].slice(-MAX_LISTED_IDS) : others });
    }
    case 'handOver':
      return withHost(table, order.id);
    case 'kick':
      return order.id === host.id
        ? new Refusal('bad_request', 'Leave the room instead.')
        : withKick(table, order.id, live);
  }

  if (live) return IN_PLAY;
  const present = withoutKicked(table);
  switch (order.action) {
    case 'configure': {
      const changed = withLineup(present, order);
      if (changed instanceof Refusal) return changed;
      if (modeOf(changed).seats.max === 1) return SOLO;
      const sameSeries = changed.mode === table.mode && changed.house.bestOf === table.house.bestOf;
      return sameSeries ? changed : withSeats(changed, changed.seats);
    }
    case 'addBot': {
      const free = present.seats.indexOf(null);
      const bot = botSeat(order.skill, occupied(present));
      return free < 0 ? TABLE_FULL : withSeats(present, present.seats.with(free, bot));
    }
    case 'sit':
      if (!order.on) return withoutPlayer(present, host.id);
      return seatOf(present, host.id) >= 0 ? present : withPlayer(present, host);
  }
}

/** Hands the table to a person who is seated at it. */
export function withHost(table: Table, id: string): Table | Refusal {
  const nextHost = occupied(table).find((seat) => seat.id === id && !seat.skill);
  return nextHost && isMember(table, id)
    ? withSettings(table, { host: { id, name: nextHost.name } })
    : NOT_HERE;
}

function withSettings(table: Table, change: Partial<TableSettings>): Table {
  return { ...table, house: { ...table.house, ...change } };
}

function withKick(table: Table, id: string, live: boolean): Table | Refusal {
  const seat = table.seats[seatOf(table, id)];
  if (!seat) return NOT_HERE;
  const marked = withKicked(table, id);
  return live ? marked : withoutKicked(marked);
}
