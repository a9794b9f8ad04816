import type { Nullable, SelectQueryBuilder } from 'kysely';
import type { Result } from '../../shared/game/result.ts';
import type { MatchPage, MatchSummary } from '../../shared/protocol/messages.ts';
import type { Queries, Schema } from './schema.ts';

export interface MatchFilter {
  status: 'live' | 'finished';
  /** A match id. Ids sort by starting time. */
  before?: string;
  limit: number;
}

type Listed = Pick<Schema['matches'], 'id' | 'mode' | 'started_at' | 'result'> & {
  watch_link: string | null;
};
type Joined = Omit<Schema, 'tables'> & { tables: Nullable<Schema['tables']> };

/** As spectators know them: a match that is shown at a delay starts late here, and stays live as long. */
export function publicMatches(
  db: Queries,
  status: MatchFilter['status'],
): SelectQueryBuilder<Joined, 'matches' | 'tables', Listed> {
  const now = Date.now();
  const matches = db
    .selectFrom('matches')
    .leftJoin('tables', 'tables.id', 'matches.table_id')
    .select(['matches.id', 'mode', 'started_at', 'result', 'watch_link'])
    .where('listed', '=', 1);
  if (status === 'finished') return matches.where('result', 'is not', null).where('public_at', '<=', now);
  // Two short lookups by index, where one condition with "or" would read every finished match.
  const ids = db.selectFrom('matches').select('id');
  const unfinished = ids
    .where('listed', '=', 1)
    .where('result', 'is', null)
    .unionAll(ids.where('public_at', '>', now));
  return matches.where('matches.id', 'in', unfinished).where('shown_at', '<=', now);
}

/** Public matches, newest first. */
export async function listMatches(db: Queries, { status, before, limit }: MatchFilter): Promise<MatchPage> {
  const rows = await publicMatches(db, status)
    .$if(before !== undefined, (query) => query.where('matches.id', '<', before!))
    .orderBy('matches.id', 'desc')
    .limit(limit + 1)
    .execute();

  const matches = rows.slice(0, limit).map((row): MatchSummary => ({
    id: row.id,
    mode: row.mode,
    startedAt: row.started_at,
    players: [],
    ...(status === 'live' ? { watchLink: row.watch_link! } : { result: JSON.parse(row.result!) as Result }),
  }));
  if (matches.length > 0) await addPlayers(db, matches);
  return { matches, next: rows.length > limit ? matches[limit - 1].id : null };
}

export async function playedIn(db: Queries, matchId: string, playerId: string): Promise<boolean> {
  const seat = await db
    .selectFrom('match_seats')
    .select('seat')
    .where('match_id', '=', matchId)
    .where('player_id', '=', playerId)
    .executeTakeFirst();
  return seat !== undefined;
}

async function addPlayers(db: Queries, matches: MatchSummary[]): Promise<void> {
  const byId = new Map(matches.map((match) => [match.id, match]));
  const seats = await db
    .selectFrom('match_seats')
    .select(['match_id', 'name', 'bot'])
    .where('match_id', 'in', [...byId.keys()])
    .orderBy('seat')
    .execute();
  for (const { match_id, name, bot } of seats) byId.get(match_id)!.players.push({ name, bot: bot === 1 });
}
