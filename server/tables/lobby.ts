import { Refusal } from '../../shared/game/refusal.ts';
import type { LobbyEntry } from '../../shared/protocol/messages.ts';
import type { ClusterNode } from '../cluster/node.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { withoutKicked } from './seating.ts';
import { occupied, publicStatesOf, stateAt, type Table } from './table.ts';

const MAX_LISTED = 100;
const CLOSED = new Refusal('unavailable', 'The list of rooms cannot be read just now. Links still work.');

/** A room's metadata: its current lobby entry, and the later entries that the spectator delay still withholds. */
interface Listing {
  states: { from: number; entry?: LobbyEntry }[];
}

/** Returns undefined if the table is not listed in any of its public states. */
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

/** Lists the lobby's rooms, with those that can be joined first, and then by the number of people. */
export async function listRooms(node: ClusterNode): Promise<{ rooms: LobbyEntry[] } | Refusal> {
  const listings = await node.lobby();
  if (!listings) return CLOSED;
  const open = ({ locked, taken, seats }: LobbyEntry): number => Number(!locked && taken < seats);
  const now = steadyClock.now();
  // A table can briefly have two rooms, so the entries are deduplicated by link.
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
