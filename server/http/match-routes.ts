import { type Request, Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { makeReplay } from '../../shared/replay/format.ts';
import { listMatches } from '../store/listings.ts';
import { playedIn } from '../store/match-seats.ts';
import { loadMatch } from '../store/matches.ts';
import { type ApiParts, guards } from './guards.ts';
import { route } from './respond.ts';

const idFormat = z.string().regex(/^[0-9a-z]{1,64}$/, 'Expected the id of a match.');

const filterFormat = z.object({
  status: z.enum(['live', 'finished']).default('live'),
  before: idFormat.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export function matchRoutes(parts: ApiParts): Router {
  const { queries } = parts.store;
  const { identify } = guards(parts);

  /** A match's own players have seen its end, and need not wait out the spectators' delay to verify it. */
  const isFromItsPlayer = async (request: Request): Promise<boolean> => {
    const player = await identify(request);
    return !(player instanceof Refusal) && playedIn(queries, String(request.params.id), player.id);
  };

  const list = route(async (request) => {
    const filter = parse(filterFormat, request.query);
    return filter instanceof Refusal ? filter : listMatches(queries, filter);
  });

  const replay = route(async (request, response) => {
    const id = parse(idFormat, request.params.id);
    const match = id instanceof Refusal ? undefined : await loadMatch(queries, id);
    if (!match) return new Refusal('not_found', 'There is no match with this id.');
    const { result, publicAt = Infinity, recording } = match;
    if (!result || (publicAt > Date.now() && !(await isFromItsPlayer(request))))
      return new Refusal('not_finished', 'The replay is ready when the match is over.');
    if (result.reason === 'void' || recording instanceof Refusal) {
      return new Refusal('void', 'This match has no replay, because its stored record was damaged.');
    }
    response.attachment(`lanternfall-${recording.header.mode}-${recording.header.id}.json`);
    return makeReplay(recording.header, recording.log, result);
  });

  return Router().get('/', list).get('/:id/replay', replay);
}
