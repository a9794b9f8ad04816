import { Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { idSchema } from '../platform/ids.ts';
import { route } from '../platform/replies.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { findPlayer } from '../players/store.ts';
import { loadHighScores } from './high-scores.ts';
import { listHistory, loadProfile } from './profiles.ts';
import { findRatedMode, loadLeaders, loadRatingChanges } from './store.ts';

const NOBODY = new Refusal('not_found', 'There is no player with this id.');

const stageSchema = z.object({ stage: z.coerce.number().int().min(1).max(1000).default(1) });
const pageSchema = z.object({
  before: idSchema.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

export function ratingRoutes({ store: { queries }, identify }: RouteHelpers): Router {
  const leaderboard = route(async (request) => {
    const mode = findRatedMode(String(request.params.mode));
    return mode instanceof Refusal ? mode : { leaders: await loadLeaders(queries, mode.id) };
  });

  const profile = route(async (request) => {
    const id = parse(idSchema, request.params.id);
    return id instanceof Refusal ? NOBODY : ((await loadProfile(queries, id)) ?? NOBODY);
  });

  const history = route(async (request) => {
    const id = parse(idSchema, request.params.id);
    if (id instanceof Refusal || !(await findPlayer(queries, id))) return NOBODY;
    const page = parse(pageSchema, request.query);
    if (page instanceof Refusal) return page;
    const caller = await identify(request);
    return listHistory(queries, id, { ...page, own: !(caller instanceof Refusal) && caller.id === id });
  });

  const changes = route(async (request) => {
    const id = parse(idSchema, request.params.id);
    return id instanceof Refusal ? id : { changes: await loadRatingChanges(queries, id) };
  });

  const highScores = route(async (request) => {
    const mode = findMode(String(request.params.mode));
    if (mode instanceof Refusal) return mode;
    if (!mode.achievement) return new Refusal('not_found', `${mode.id} keeps no high scores.`);
    const filter = parse(stageSchema, request.query);
    return filter instanceof Refusal
      ? filter
      : { scores: await loadHighScores(queries, mode.id, filter.stage) };
  });

  return Router()
    .get('/high-scores/:mode', highScores)
    .get('/leaderboards/:mode', leaderboard)
    .get('/players/:id', profile)
    .get('/players/:id/matches', history)
    .get('/matches/:id/ratings', changes);
}
