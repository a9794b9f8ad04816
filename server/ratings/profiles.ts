import type { Result } from '../../shared/game/result.ts';
import { MODES } from '../../shared/modes/registry.ts';
import type { HistoryPage, PastMatch, Profile } from '../../shared/protocol/players.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { identityOf } from '../players/store.ts';
import { pageOfMatches } from '../tables/listings.ts';
import { loadModeRating } from './store.ts';

interface HistoryFilter {
  /** Whether to include private matches, which only their player may see. */
  own: boolean;
  before?: string;
  limit: number;
}

export async function loadProfile(db: Queries, id: string): Promise<Profile | undefined> {
  const row = await db.selectFrom('players').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const ratings = await Promise.all(MODES.map((mode) => loadModeRating(db, id, mode.id)));
  return { ...identityOf(row), createdAt: row.created_at, ratings: ratings.filter((rating) => !!rating) };
}

/** The player's matches whose results are public, newest first. */
export async function listHistory(
  db: Queries,
  playerId: string,
  { own, before, limit }: HistoryFilter,
): Promise<HistoryPage> {
  const rows = await db
    .selectFrom('match_seats as seats')
    .innerJoin('matches', 'matches.id', 'seats.match_id')
    .leftJoin('ratings', (join) =>
      join
        .onRef('ratings.match_id', '=', 'seats.match_id')
        .onRef('ratings.player_id', '=', 'seats.player_id'),
    )
    .select(['id', 'matches.mode', 'started_at', 'listed', 'result', 'seat', 'change'])
    .where('seats.player_id', '=', playerId)
    .where('matches.public_at', '<=', steadyClock.now())
    .$if(!own, (query) => query.where('listed', '=', 1))
    .$if(before !== undefined, (query) => query.where('seats.match_id', '<', before!))
    .orderBy('seats.match_id', 'desc')
    .limit(limit + 1)
    .execute();

  return pageOfMatches(db, rows, limit, ({ started_at, listed, result, ...row }, players): PastMatch => ({
    ...row,
    startedAt: started_at,
    listed: listed === 1,
    result: JSON.parse(result!) as Result,
    players,
  }));
}
