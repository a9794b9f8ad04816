import type { IncomingMessage } from 'node:http';
import express, { Router } from 'express';
import { accountRoutes } from './account-routes.ts';
import type { ApiParts } from './guards.ts';
import { highScoreRoutes } from './high-score-routes.ts';
import { limit, MAX_BODY_BYTES } from './limits.ts';
import { matchRoutes } from './match-routes.ts';
import { playerRoutes } from './player-routes.ts';
import { ratingRoutes } from './rating-routes.ts';
import { returnChecker } from './returns.ts';
import { roomRoutes } from './room-routes.ts';
import { tournamentRoutes } from './tournament-routes.ts';

export function apiRoutes(parts: ApiParts): Router {
  const isReturn = returnChecker(parts);
  return Router()
    .use(
      limit('requests', parts.callers, isReturn),
      express.json({ limit: MAX_BODY_BYTES, type: needsReading }),
    )
    .use('/high-scores', highScoreRoutes(parts.store))
    .use(roomRoutes(parts, isReturn), playerRoutes(parts), accountRoutes(parts), ratingRoutes(parts))
    .use('/tournaments', tournamentRoutes(parts))
    .use('/matches', matchRoutes(parts));
}

/** Any content type is read as JSON. A join has nothing to read, and after a restart everyone sends one. */
function needsReading({ url, headers }: IncomingMessage): boolean {
  return !(headers['content-length'] === '0' && url!.endsWith('/join'));
}
