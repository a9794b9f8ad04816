import type { HighScore } from '../../shared/protocol/messages.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';

const PLACES = 50;

/** Lists each player's best public score at a stage, highest first, then earliest. Omits bots and banned players. */
export function loadHighScores(db: Queries, mode: string, stage: number): Promise<HighScore[]> {
  const now = steadyClock.now();
  // The index is read from the top, so only the first few rows are looked at.
  return db
    .selectFrom('achievements as own')
    .where('mode', '=', mode)
    .where('stage', '=', stage)
    .where('public_at', '<=', now)
    .where((own) =>
      own.not(
        own.exists(
          own
            .selectFrom('achievements as other')
            .select('other.score')
            .whereRef('other.player_id', '=', 'own.player_id')
            .whereRef('other.mode', '=', 'own.mode')
            .whereRef('other.stage', '=', 'own.stage')
            .where('other.public_at', '<=', now)
            // A row is left out if its player has a higher score, or the same score from an earlier match.
            .where((other) =>
              other(
                other.refTuple('other.score', 'own.match_id'),
                '>',
                other.refTuple('own.score', 'other.match_id'),
              ),
            ),
        ),
      ),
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
