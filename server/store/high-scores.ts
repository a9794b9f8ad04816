import type { HighScore } from '../../shared/protocol/messages.ts';
import type { Queries } from './schema.ts';

const PLACES = 50;

/** Each person's best public score at a stage, highest first. Of equal scores the earlier is ahead. Bots and banned players have no place. */
export function loadHighScores(db: Queries, mode: string, stage: number): Promise<HighScore[]> {
  const visible = db
    .selectFrom('achievements')
    .where('mode', '=', mode)
    .where('stage', '=', stage)
    .where('public_at', '<=', Date.now());
  const bests = visible
    .select(({ fn }) => ['player_id as id', fn.max('score').as('best')])
    .groupBy('player_id');
  return visible
    .innerJoin(bests.as('bests'), (join) =>
      join.onRef('bests.id', '=', 'player_id').onRef('best', '=', 'score'),
    )
    .innerJoin('players', 'players.id', 'player_id')
    .where('players.bot', '=', 0)
    .where('banned_at', 'is', null)
    .select(['name', 'score', 'match_id as matchId'])
    .orderBy('score', 'desc')
    .orderBy('public_at')
    .limit(PLACES)
    .execute();
}
