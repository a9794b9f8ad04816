import type { PastMatch } from '../../shared/protocol/players.ts';
import type { Queries } from './schema.ts';

/** Who played in each of the matches, in seat order. */
export async function loadSeats(db: Queries, matchIds: string[]): Promise<Map<string, PastMatch['players']>> {
  const seats = new Map<string, PastMatch['players']>(matchIds.map((id) => [id, []]));
  if (matchIds.length === 0) return seats;
  const rows = await db
    .selectFrom('match_seats')
    .select(['match_id', 'player_id', 'name', 'bot'])
    .where('match_id', 'in', matchIds)
    .orderBy('seat')
    .execute();
  for (const { match_id, player_id, name, bot } of rows)
    seats.get(match_id)!.push({ id: player_id, name, bot: bot === 1 });
  return seats;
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
