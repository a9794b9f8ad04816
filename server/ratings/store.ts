import type { Mode } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { Leader, ModeRating, RatingChange } from '../../shared/protocol/players.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { identityOf } from '../players/store.ts';
import type { MatchHooks } from '../tables/match-store.ts';
import { isRated, occupied, type Table } from '../tables/table.ts';
import { afterGames, type DatedRating, ratingAt, settledUntil } from './glicko.ts';
import { keepSeats, releaseSeats } from './rated-seats.ts';

interface StoredRating extends DatedRating {
  games: number;
  settledUntil: number;
}

export function findRatedMode(id: string): Mode | Refusal {
  const mode = findMode(id);
  if (mode instanceof Refusal || (mode.seats.min <= 2 && mode.seats.max >= 2)) return mode;
  return new Refusal('unknown_mode', `${mode.id} is not played by two, so it has no queue and no ratings.`);
}

export function latestRating(db: Queries, playerId: string, mode: string): Promise<StoredRating | undefined> {
  return db
    .selectFrom('ratings')
    .select([
      'rating',
      'deviation',
      'volatility',
      'games',
      'rated_at as ratedAt',
      'settled_until as settledUntil',
    ])
    .where('player_id', '=', playerId)
    .where('mode', '=', mode)
    .orderBy('games', 'desc')
    .limit(1)
    .executeTakeFirst();
}

/** Holds the players' seats when a rated game starts, and rates the game in the transaction that stores its result. */
export const ratingHooks: MatchHooks = {
  async onStart(transaction, table) {
    if (isRated(table)) await keepSeats(transaction, table);
  },
  async onFinish(transaction, { table, result, publicAt }) {
    if (isRated(table)) await rateMatch(transaction, table, result, publicAt);
  },
};

/** Frees a rated game's seats, and updates both ratings if the result ranks the players. */
async function rateMatch(
  transaction: Queries,
  table: Table,
  { ranks }: Result,
  publicAt: number,
): Promise<void> {
  if (!(await releaseSeats(transaction, table)) || ranks.length === 0) return;
  const { mode, matchId } = table;
  const ids = occupied(table).map(({ id }) => id);
  const now = steadyClock.now();
  const latest = [
    await latestRating(transaction, ids[0], mode),
    await latestRating(transaction, ids[1], mode),
  ];
  const before = latest.map((rating) => ratingAt(rating, now));

  for (const [seat, id] of ids.entries()) {
    const rival = 1 - seat;
    const score = (1 + Math.sign(ranks[rival] - ranks[seat])) / 2;
    const after = afterGames(before[seat], [{ rival: before[rival], score }]);
    const games = latest[seat]?.games ?? 0;
    await transaction
      .updateTable('ratings')
      .set({ replaced_at: publicAt })
      .where('player_id', '=', id)
      .where('mode', '=', mode)
      .where('games', '=', games)
      .execute();
    await transaction
      .insertInto('ratings')
      .values({
        ...after,
        player_id: id,
        mode,
        games: games + 1,
        match_id: matchId,
        rival_id: ids[rival],
        change: Math.round(after.rating) - Math.round(before[seat].rating),
        settled_until: settledUntil({ ...after, ratedAt: now }),
        rated_at: now,
        public_at: publicAt,
      })
      .execute();
  }
}

const LEADERS = 100;
const CHART_GAMES = 100;

/** Lists the highest ratings that are not provisional, for people with accounts. Only public results count. */
export async function loadLeaders(db: Queries, mode: string): Promise<Leader[]> {
  const now = steadyClock.now();
  const ranked = db
    .selectFrom('ratings')
    .innerJoin('players', 'players.id', 'player_id')
    .select(['id', 'name', 'rating', 'games'])
    .where('mode', '=', mode)
    .where('settled_until', '>', now)
    .where('public_at', '<=', now)
    .where('login', 'is not', null)
    .where('banned_at', 'is', null)
    .where('bot', '=', 0);
  // Two queries can each use an index, whereas one query with "or" would scan the whole rating history.
  const latest = await ranked
    .where('replaced_at', 'is', null)
    .orderBy('rating', 'desc')
    .limit(LEADERS)
    .execute();
  const outdated = await ranked.where('replaced_at', '>', now).execute();
  return [...new Map([...latest, ...outdated].map((leader) => [leader.id, leader])).values()]
    .sort((a, b) => b.rating - a.rating)
    .slice(0, LEADERS)
    .map((leader) => ({ ...leader, rating: Math.round(leader.rating) }));
}

export async function loadModeRating(
  db: Queries,
  playerId: string,
  mode: string,
): Promise<ModeRating | undefined> {
  const now = steadyClock.now();
  const rows = await db
    .selectFrom('ratings')
    .select(['rating', 'change', 'games', 'settled_until'])
    .where('player_id', '=', playerId)
    .where('mode', '=', mode)
    .where('public_at', '<=', now)
    .orderBy('games', 'desc')
    .limit(CHART_GAMES)
    .execute();
  if (rows.length === 0) return undefined;
  const after = rows.map(({ rating }) => Math.round(rating)).reverse();
  const [{ games, settled_until }] = rows;
  const chart = [after[0] - rows.at(-1)!.change, ...after];
  return { mode, rating: after.at(-1)!, provisional: settled_until <= now, games, chart };
}

export async function loadRatingChanges(db: Queries, matchId: string): Promise<RatingChange[]> {
  const rows = await db
    .selectFrom('ratings')
    .innerJoin('players', 'players.id', 'player_id')
    .select(['id', 'name', 'bot', 'login', 'rating', 'change', 'settled_until'])
    .where('match_id', '=', matchId)
    .where('public_at', '<=', steadyClock.now())
    .orderBy('change', 'desc')
    .execute();
  return rows.map((row) => ({
    player: identityOf(row),
    rating: Math.round(row.rating),
    provisional: row.settled_until === 0,
    change: row.change,
  }));
}
