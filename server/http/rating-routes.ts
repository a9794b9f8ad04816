import { Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findRatedMode } from '../players/pairing.ts';
import { findPlayer } from '../store/players.ts';
import { listHistory, loadProfile } from '../store/profiles.ts';
import { loadLeaders, loadRatingChanges } from '../store/standings.ts';
import { type ApiParts, guards } from './guards.ts';
import { reachable, route } from './respond.ts';

const NOBODY = new Refusal('not_found', 'There is no player with this id.');

const idSchema = z.string().regex(/^[0-9a-z]{1,64}$/, 'Expected an id.');
const pageSchema = z.object({
  before: idSchema.optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

/** Quick play, and the ratings and histories that come of it. */
export function ratingRoutes(parts: ApiParts): Router {
  const { queries } = parts.store;
  const { identify, asPlayer, needsStore } = guards(parts);

  const queue = asPlayer(async (player, request) => {
    const mode = findRatedMode(String(request.params.mode));
    if (mode instanceof Refusal) return mode;
    return (
      (await parts.sockets.check(request)) ??
      reachable(await parts.queues.join(mode.id, player, await parts.callers.payerOf(request)), request)
    );
  });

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

  return Router()
    .post('/queues/:mode/join', needsStore, queue)
    .get('/leaderboards/:mode', leaderboard)
    .get('/players/:id', profile)
    .get('/players/:id/matches', history)
    .get('/matches/:id/ratings', changes);
}
