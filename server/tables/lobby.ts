import { Refusal } from '../../shared/game/refusal.ts';
import type { LobbyEntry } from '../../shared/protocol/messages.ts';
import type { ClusterNode } from '../cluster/node.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { withoutKicked } from './seating.ts';
import { occupied, publicStatesOf, stateAt, type Table } from './table.ts';

const MAX_LISTED = 100;
const CLOSED = new Refusal('unavailable', 'The list of rooms cannot be read just now. Links still work.');

/** A room's metadata: how it appears in the lobby now, and after each change that the spectator delay holds back. */
interface Listing {
  states: { from: number; entry?: LobbyEntry }[];
}

/** It is undefined for a room that is in the lobby at no time. */
export function listingOf(table: Table, viewers: number): Listing | undefined {
  const { seatLink, watchLink } = table;
  const states = publicStatesOf(table).map((state) => {
    const { from, mode, seats } = state;
    const { listed, hosted, host, locked, accountsOnly } = state.house;
    if (!listed || !hosted) return { from };
    const taken = occupied(withoutKicked(state)).length;
    return {
      from,
      entry: {
        mode,
        host: host!.name,
        taken,
        seats: seats.length,
        viewers,
        locked,
        accountsOnly,
        seatLink,
        watchLink,
      },
    };
  });
  return states.some(({ entry }) => entry) ? { states } : undefined;
}

/** Rooms that can be joined come first, and then the busiest. */
export async function listRooms(node: ClusterNode): Promise<{ rooms: LobbyEntry[] } | Refusal> {
  const listings = await node.lobby();
  if (!listings) return CLOSED;
  const open = ({ locked, taken, seats }: LobbyEntry): number => Number(!locked && taken < seats);
  const now = steadyClock.now();
  // For a moment a table can have two rooms, which show it alike.
  const latest = new Map(
    listings
      .filter(({ metadata }) => (metadata as Listing | undefined)?.states)
      .flatMap(({ metadata }) => stateAt((metadata as Listing).states, now).entry ?? [])
      .map((entry) => [entry.seatLink, entry]),
  );
  const rooms = [...latest.values()]
    .sort((a, b) => open(b) - open(a) || b.taken + b.viewers - a.taken - a.viewers)
    .slice(0, MAX_LISTED);
  return { rooms };
}
