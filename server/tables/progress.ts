import type { Achievement } from '../../shared/game/mode.ts';
import type { Queries } from '../platform/schema.ts';

export interface Earned extends Achievement {
  playerId: string;
  mode: string;
}

/** Stores an achievement only if it beats the player's best stars or best score at that stage. */
export async function recordAchievement(
  transaction: Queries,
  earned: Earned,
  matchId: string,
  publicAt: number,
): Promise<void> {
  const { playerId, mode, stage, stars, score } = earned;
  const best = await transaction
    .selectFrom('achievements')
    .select(({ fn }) => [fn.max('stars').as('stars'), fn.max('score').as('score')])
    .where('player_id', '=', playerId)
    .where('mode', '=', mode)
    .where('stage', '=', stage)
    .groupBy('stage')
    .executeTakeFirst();
  if (best && stars <= best.stars && score <= best.score) return;
  await transaction
    .insertInto('achievements')
    .values({ match_id: matchId, player_id: playerId, mode, stage, stars, score, public_at: publicAt })
    .execute();
}

/** A player's most stars and highest score at each stage that they have achieved. */
export function loadProgress(db: Queries, playerId: string, mode: string): Promise<Achievement[]> {
  return db
    .selectFrom('achievements')
    .select(({ fn }) => ['stage', fn.max('stars').as('stars'), fn.max('score').as('score')])
    .where('player_id', '=', playerId)
    .where('mode', '=', mode)
    .groupBy('stage')
    .orderBy('stage')
    .execute();
}
