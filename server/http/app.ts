import compression from 'compression';
import express, { type Express } from 'express';
import helmet from 'helmet';
import type { Services } from '../services.ts';
import { apiRoutes } from './api.ts';
import type { ApiParts } from './guards.ts';
import { requireHttps } from './headers.ts';
import { takeTurns } from './limits.ts';
import { operatorRoutes } from './operator-routes.ts';
import { pageRoutes } from './pages.ts';
import { answerErrors, countRefusals } from './respond.ts';

interface AppParts extends ApiParts {
  services: Services;
  clientFolder: string;
  trustedProxies: number;
  publicAddress?: string;
}

export function createApp(parts: AppParts): Express {
  const { services, clientFolder } = parts;
  // Where each process has a host of its own, a page's room may be on any of them.
  const connectSrc = parts.publicAddress?.startsWith('/') === false ? ["'self'", 'ws:', 'wss:'] : ["'self'"];
  return express()
    .set('trust proxy', parts.trustedProxies)
    .use(
      takeTurns(parts.callers, services.budgets),
      helmet({
        // A server on a home network has no HTTPS to upgrade to.
        strictTransportSecurity: false,
        contentSecurityPolicy: {
          directives: { upgradeInsecureRequests: null, imgSrc: ["'self'", 'data:', 'blob:'], connectSrc },
        },
      }),
      requireHttps(),
      compression(),
      countRefusals(services),
      operatorRoutes(parts),
    )
    .get('/healthz', async (_request, response) => {
      const reason = services.node.trouble();
      if (await services.store.isHealthy()) response.json({ status: reason ? 'degraded' : 'ok', reason });
      else
        response
          .status(503)
          .json({ status: 'unavailable', reason: 'The store is not saving. Matches are paused.' });
    })
    .use('/api', apiRoutes(parts))
    .use(pageRoutes(clientFolder))
    .use(answerErrors(services));
}
