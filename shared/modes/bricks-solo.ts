import { z } from 'zod';
import { type Rules, rulesSchema, STANDARD_RULES } from '../bricks/rules.ts';
import { isOutOfLives, isOver } from '../bricks/run.ts';
import type { Mode } from '../game/mode.ts';
import { rankByScore } from '../game/result.ts';
import { bricksMode, type BricksState, type BricksView, startRuns } from './bricks-common.ts';

/** A solo game with three lives and a limit of one hour. It has no options, so that all scores are comparable. */
export const bricksSolo: Mode<Rules, string, BricksState, BricksView> = {
  ...bricksMode(),
  id: 'bricks-solo',
  rulesVersion: 1,
  seats: { min: 1, max: 1 },
  options: z.strictObject({}).transform(() => ({ ...STANDARD_RULES, seconds: 3600, lives: 3 })),
  settings: rulesSchema,
  start: startRuns,

  result({ runs: [run], settings }) {
    if (!isOver(run, settings)) return undefined;
    const reason = run.resigned ? 'resigned' : isOutOfLives(run, settings) ? 'no_lives' : 'time';
    return rankByScore(reason, [run.score], () => true);
  },

  achievement: (_, { scores: [score] }) => (score > 0 ? { stage: 1, stars: 0, score } : undefined),
};
