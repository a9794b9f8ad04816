import compression from 'compression';
import express, { type Express } from 'express';
import helmet from 'helmet';
import type { Services } from '../services.ts';
import { apiRoutes } from './api.ts';
import type { ApiParts } from './guards.ts';
import { insistOnHttps } from './headers.ts';
import { operatorRoutes } from './operator-routes.ts';
import { pageRoutes } from './pages.ts';
import { answerErrors, countRefusals } from './respond.ts';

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
        // A server on a home network has no HTTPS to upgrade to.
        strictTransportSecurity: false,
        contentSecurityPolicy: {
          directives: { upgradeInsecureRequests: null, imgSrc: ["'self'", 'data:', 'blob:'] },
        },
      }),
      insistOnHttps(),
      compression(),
      countRefusals(services),
      operatorRoutes(parts),
    )
    .get('/healthz', async (_request, response) => {
      if (await services.store.isHealthy()) response.json({ status: 'ok' });
      else
        response
          .status(503)
          .json({ status: 'unavailable', reason: 'The store is not saving. Matches are paused.' });
    })
    .use('/api', apiRoutes(parts))
    .use(pageRoutes(clientFolder))
    .use(answerErrors(services));
}
