import { type Request, type RequestHandler, Router } from 'express';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { makeReplay } from '../../shared/replay/format.ts';
import { idSchema } from '../platform/ids.ts';
import { type PreparedJson, prepareJson, refuse, route, sendPrepared } from '../platform/replies.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { listMatches } from './listings.ts';
import { loadMatch, loadPublicAt, loadSeats, playedIn } from './match-store.ts';

/** Replays are cached because everyone who saw a match fetches its replay as it ends. */
const REPLAY_CACHE = { max: 500, maxSize: 16_000_000 };

const NO_MATCH = new Refusal('not_found', 'There is no match with this id.');
const NOT_FINISHED = new Refusal('not_finished', 'The replay is ready when the match is over.');
const VOID = new Refusal('void', 'This match has no replay, because its stored record was damaged.');

interface ReplayFile {
  name: string;
  json: PreparedJson;
}

const filterSchema = z.object({
  status: z.enum(['live', 'finished']).default('live'),
  before: idSchema.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

/**
 * Returns the match id in the request's path, if its sender may know how that match ended. Every route that reveals a
 * result, a log or a seed must check this. A match's own players need not wait for its spectator delay.
 */
async function finishedMatchId(
  request: Request,
  { store, identify }: RouteHelpers,
): Promise<string | Refusal> {
  const id = parse(idSchema, request.params.id);
  if (id instanceof Refusal) return NO_MATCH;
  const publicAt = await loadPublicAt(store.queries, id);
  if (publicAt === undefined) return NO_MATCH;
  if (publicAt === null) return NOT_FINISHED;
  if (publicAt <= steadyClock.now()) return id;
  const player = await identify(request);
  return !(player instanceof Refusal) && (await playedIn(store.queries, id, player.id)) ? id : NOT_FINISHED;
}

export function matchRoutes(helpers: RouteHelpers): Router {
  const { budgets, callers } = helpers;
  const { queries } = helpers.store;

  const list = route(async (request) => {
    const filter = parse(filterSchema, request.query);
    return filter instanceof Refusal ? filter : listMatches(queries, filter);
  });

  const replays = new LRUCache<string, ReplayFile>({
    ...REPLAY_CACHE,
    sizeCalculation: ({ json }) => json.plain.length + json.gzipped.length,
  });

  const readReplay = async (id: string, key: string): Promise<ReplayFile | Refusal> => {
    // Another request may have cached the replay while this one was queued.
    if (replays.has(key)) return replays.get(key)!;
    const { result, recording } = (await loadMatch(queries, id))!;
    if (result!.reason === 'void' || recording instanceof Refusal) return VOID;
    const { header, log } = recording;
    const file = {
      name: `lanternfall-${header.mode}-${id}.json`,
      json: await prepareJson(makeReplay(header, log, result!)),
    };
    replays.set(key, file);
    return file;
  };

  const findReplay = async (request: Request): Promise<ReplayFile | Refusal> => {
    const id = await finishedMatchId(request, helpers);
    if (id instanceof Refusal) return id;
    // The cache key includes the seats, because deleting an account changes a name in a finished match.
    const key = JSON.stringify([id, (await loadSeats(queries, [id])).get(id)]);
    return replays.get(key) ?? budgets.pace(await callers.payerOf(request), () => readReplay(id, key));
  };

  const replay: RequestHandler = async (request, response) => {
    const file = await findReplay(request);
    if (file instanceof Refusal) refuse(response, file);
    else sendPrepared(file.json, request, response.attachment(file.name));
  };

  return Router().get('/', list).get('/:id/replay', replay);
}
