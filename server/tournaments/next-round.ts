import { Random } from '../../shared/game/random.ts';
import { dated, type Fact } from '../../shared/tournaments/facts.ts';
import { pairRound, seed } from '../../shared/tournaments/rounds.ts';
import { derive, type Tournament } from '../../shared/tournaments/tournament.ts';
import { newSecret } from '../platform/ids.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { ratingAt } from '../ratings/glicko.ts';
import { latestRating } from '../ratings/store.ts';
import { emptyTable, type Seat, type Table } from '../tables/table.ts';
import { loadRoster, type StoredTournament } from './store.ts';

/** Returns the facts that begin the next round, and a table for each of its pairings. It stores nothing. */
export async function planRound(
  db: Queries,
  stored: StoredTournament,
): Promise<{ facts: Fact[]; tables: Table[] }> {
  const before = derive(stored);
  const seeding =
    before.rounds.length > 0
      ? []
      : [seed(before, await loadRatings(db, before), new Random(newSecret(), 'seeding'))];
  const tournament = derive({ ...stored, facts: [...stored.facts, ...dated(seeding, stored.settings, 0)] });
  const nameOf = await loadRoster(db, tournament);
  const seatOf = (player: number | null): Seat => {
    const { id, skill } = tournament.entrants[player!];
    return { id, skill, ...nameOf(id), wins: 0 };
  };

  const pairs = pairRound(tournament);
  const tables = pairs.map((pair) => (pair.includes(null) ? undefined : tableFor(stored, pair.map(seatOf))));
  const boards = pairs.map((players, board) => ({ players, tableId: tables[board]?.id }));
  return { facts: [...seeding, { type: 'paired', boards }], tables: tables.filter((table) => !!table) };
}

function tableFor({ id, settings }: StoredTournament, seats: Seat[]): Table {
  const fixture = { home: `tournament/${id}`, state: 'open' } as const;
  return { ...(emptyTable({ ...settings, seats: 2 }, { fixture }) as Table), seats };
}

/** Loads the entrants' ratings for seeding. The server's bots have no rating, so they are seeded last. */
async function loadRatings(db: Queries, { settings, entrants }: Tournament): Promise<Map<string, number>> {
  const ratings = new Map<string, number>();
  for (const { id, skill } of settings.seeding === 'rating' ? entrants : [])
    if (!skill)
      ratings.set(id, ratingAt(await latestRating(db, id, settings.mode), steadyClock.now()).rating);
  return ratings;
}
