import type { Leader, ModeRating, RatingChange } from '../../shared/protocol/players.ts';
import { steadyClock } from '../steady-clock.ts';
import { identityOf } from './players.ts';
import type { Queries } from './schema.ts';

const LEADERS = 100;
const CHART_GAMES = 100;

/** The best settled ratings of people with accounts, as the results that are public have left them. */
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
  // Two lookups by index, where one condition with "or" would read every rating that there has been.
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
