import { join } from 'node:path';
import compression from 'compression';
import express, { type Express } from 'express';
import helmet from 'helmet';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Services } from '../services.ts';
import { apiRoutes } from './api.ts';
import type { ApiParts } from './guards.ts';
import { answerErrors, refuse } from './respond.ts';

/** Every address that the client draws a page for. */
const PAGES = [
  '/',
  '/play/:link',
  '/watch/:link',
  '/replay',
  '/replay/:id',
  '/campaign',
  '/bricks',
  '/account',
  '/leaderboard{/:mode}',
  '/players/:id',
  '/room',
  '/tv',
  '/overlay/:key',
  '/broadcast',
  '/tournament',
  '/tournament/:id',
  '/tournament/:id/overlay',
];

export interface AppParts extends ApiParts {
  services: Services;
  clientFolder: string;
  trustedProxies: number;
}

export function createApp(parts: AppParts): Express {
  const { services, clientFolder } = parts;
  return express()
    .set('trust proxy', parts.trustedProxies)
    .use(
      helmet({
        // A server on a home network has no HTTPS to upgrade to. Where there is one, its proxy says so.
        strictTransportSecurity: false,
        contentSecurityPolicy: {
          directives: { upgradeInsecureRequests: null, imgSrc: ["'self'", 'data:', 'blob:'] },
        },
      }),
      compression(),
    )
    .get('/healthz', async (_request, response) => {
      if (await services.store.isHealthy()) response.json({ status: 'ok' });
      else
        response
          .status(503)
          .json({ status: 'unavailable', reason: 'The store is not saving. Matches are paused.' });
    })
    .use('/api', apiRoutes(parts))
    .use(
      '/assets',
      express.static(join(clientFolder, 'assets'), { immutable: true, maxAge: '1y', fallthrough: false }),
    )
    .get(PAGES, (_request, response) => response.sendFile('index.html', { root: clientFolder }))
    .use((request, response) => {
      if (request.path.startsWith('/api/') || request.method !== 'GET')
        refuse(response, new Refusal('not_found', 'There is no such route.'));
      else response.status(404).sendFile('index.html', { root: clientFolder });
    })
    .use(answerErrors(services));
}
