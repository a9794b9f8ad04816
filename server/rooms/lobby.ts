import { Refusal } from '../../shared/game/refusal.ts';
import type { LobbyEntry } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import type { Site } from '../cluster/site.ts';
import { withoutKicked } from '../tables/seating.ts';
import { occupied, type Table } from '../tables/table.ts';

const MAX_LISTED = 100;
const CLOSED = new Refusal('unavailable', 'The list of rooms cannot be read just now. Links still work.');

/** How a public, hosted room appears in the lobby. It says nothing of any game, which may be shown at a delay. */
export function lobbyEntry(table: Table, { viewers }: TableStatus): LobbyEntry | undefined {
  const { listed, hosted, host, locked, accountsOnly } = table.house;
  if (!listed || !hosted) return undefined;
  const { mode, seats, seatLink, watchLink } = table;
  return {
    mode,
    host: host!.name,
    taken: occupied(withoutKicked(table)).length,
    seats: seats.length,
    viewers,
    locked,
    accountsOnly,
    seatLink,
    watchLink,
  };
}

/** Rooms that can be joined come first, and then the busiest. */
export async function listRooms(site: Site): Promise<{ rooms: LobbyEntry[] } | Refusal> {
  const listings = await site.lobby();
  if (!listings) return CLOSED;
  const open = ({ locked, taken, seats }: LobbyEntry): number => Number(!locked && taken < seats);
  const rooms = listings
    .map((room) => room.metadata as LobbyEntry | undefined)
    .filter((entry): entry is LobbyEntry => entry?.seatLink !== undefined)
    .sort((a, b) => open(b) - open(a) || b.taken + b.viewers - a.taken - a.viewers)
    .slice(0, MAX_LISTED);
  return { rooms };
}
