import { Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { loadHighScores } from '../store/high-scores.ts';
import type { Store } from '../store/store.ts';
import { route } from './respond.ts';

const filterSchema = z.object({ stage: z.coerce.number().int().min(1).max(1000).default(1) });

export function highScoreRoutes({ queries }: Store): Router {
  const list = route(async (request) => {
    const mode = findMode(String(request.params.mode));
    if (mode instanceof Refusal) return mode;
    if (!mode.achievement) return new Refusal('not_found', `${mode.id} keeps no high scores.`);
    const filter = parse(filterSchema, request.query);
    return filter instanceof Refusal
      ? filter
      : { scores: await loadHighScores(queries, mode.id, filter.stage) };
  });
  return Router().get('/:mode', list);
}
