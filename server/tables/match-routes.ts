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

const CACHED_REPLAY_BYTES = 16_000_000;

const NO_MATCH = new Refusal('not_found', 'There is no match with this id.');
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

export function matchRoutes({ store: { queries }, budgets, callers, identify }: RouteHelpers): Router {
  /** A match's own players have seen it end, so they can fetch its replay before the spectator delay is over. */
  const isFromItsPlayer = async (request: Request): Promise<boolean> => {
    const player = await identify(request);
    return !(player instanceof Refusal) && playedIn(queries, String(request.params.id), player.id);
  };

  const list = route(async (request) => {
    const filter = parse(filterSchema, request.query);
    return filter instanceof Refusal ? filter : listMatches(queries, filter);
  });

  const replays = new LRUCache<string, ReplayFile>({
    maxSize: CACHED_REPLAY_BYTES,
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
    const id = parse(idSchema, request.params.id);
    if (id instanceof Refusal) return NO_MATCH;
    const publicAt = await loadPublicAt(queries, id);
    if (publicAt === undefined) return NO_MATCH;
    if (publicAt === null || (publicAt > steadyClock.now() && !(await isFromItsPlayer(request))))
      return new Refusal('not_finished', 'The replay is ready when the match is over.');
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
