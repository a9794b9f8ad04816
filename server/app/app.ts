import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import compression from 'compression';
import express, { type Express, type RequestHandler, Router } from 'express';
import helmet, { strictTransportSecurity } from 'helmet';
import type { ClusterNode } from '../cluster/node.ts';
import type { Matchmaker } from '../matchmaking/matchmaker.ts';
import { queueRoutes } from '../matchmaking/routes.ts';
import type { Moderator } from '../moderation/moderator.ts';
import { moderationRoutes } from '../moderation/routes.ts';
import { operatorOnly } from '../platform/callers.ts';
import { MAX_BODY_BYTES } from '../platform/rate-limits.ts';
import { answerErrors, countRefusals } from '../platform/replies.ts';
import type { Settings } from '../platform/settings.ts';
import type { Accounts } from '../players/accounts.ts';
import type { Identities } from '../players/identities.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { accountRoutes, guestRoutes } from '../players/routes.ts';
import { ratingRoutes } from '../ratings/routes.ts';
import { monitorRoutes } from '../rooms/monitor.ts';
import { matchRoutes } from '../tables/match-routes.ts';
import { rejoinChecker, tableRoutes } from '../tables/routes.ts';
import type { TableService } from '../tables/table-service.ts';
import { tournamentRoutes } from '../tournaments/routes.ts';
import type { TournamentService } from '../tournaments/service.ts';
import type { TournamentViews } from '../tournaments/views.ts';
import { pageRoutes } from './pages.ts';

export interface Features {
  node: ClusterNode;
  identities: Identities;
  accounts: Accounts;
  tables: TableService;
  matchmaker: Matchmaker;
  tournaments: TournamentService;
  tournamentViews: TournamentViews;
  moderator: Moderator;
}

/** Every route under `/api` that players use. Add a feature's routes here. */
function apiRoutes(helpers: RouteHelpers, features: Features): Router {
  const isReturn = rejoinChecker(helpers);
  return Router()
    .use(helpers.limit('requests', isReturn), express.json({ limit: MAX_BODY_BYTES, type: hasBodyToRead }))
    .use(tableRoutes(helpers, features.tables, features.node, isReturn))
    .use(guestRoutes(helpers, features.identities), accountRoutes(helpers, features.accounts))
    .use(queueRoutes(helpers, features.matchmaker), ratingRoutes(helpers))
    .use('/tournaments', tournamentRoutes(helpers, features.tournaments, features.tournamentViews))
    .use('/matches', matchRoutes(helpers));
}

export function createApp(
  helpers: RouteHelpers,
  features: Features,
  settings: Settings,
  clientFolder: string,
): Express {
  const { callers, store, metrics } = helpers;
  // When each process has its own host name, a page may need to open a WebSocket to any of them.
  const connectSrc =
    settings.publicAddress?.startsWith('/') === false ? ["'self'", 'ws:', 'wss:'] : ["'self'"];
  const directives = { upgradeInsecureRequests: null, imgSrc: ["'self'", 'data:', 'blob:'], connectSrc };
  return express()
    .set('trust proxy', settings.trustedProxies)
    .use(
      takeTurns(helpers),
      helmet({ strictTransportSecurity: false, contentSecurityPolicy: { directives } }),
    )
    .use(requireHttps(), compression(), countRefusals(helpers))
    .get('/metrics', operatorOnly(callers), async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    })
    .use('/monitor', operatorOnly(callers, { basic: true }), monitorRoutes(features.node))
    .get('/healthz', async (_request, response) => {
      const reason = features.node.outage();
      if (await store.isHealthy()) response.json({ status: reason ? 'degraded' : 'ok', reason });
      else
        response
          .status(503)
          .json({ status: 'unavailable', reason: 'The store is not saving. Matches are paused.' });
    })
    .use(moderationRoutes(helpers, features.moderator))
    .use('/api', apiRoutes(helpers, features))
    .use(pageRoutes(clientFolder))
    .use(answerErrors(helpers));
}

/**
 * Express swaps the prototype of each request and response, which makes every later use of them slow. This server
 * creates them with the prototype that Express wants. It also cuts off a request that takes `requestMs` to arrive.
 */
export function httpServerFor(app: Express, requestMs: number): Server {
  class Request extends IncomingMessage {}
  class Response<R extends IncomingMessage> extends ServerResponse<R> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  const timeouts = {
    headersTimeout: requestMs,
    requestTimeout: requestMs,
    connectionsCheckingInterval: requestMs / 10,
  };
  return createServer({ ...timeouts, IncomingMessage: Request, ServerResponse: Response }, app);
}

/** Queues requests by address, so that one address's flood, even if refused, cannot delay other players' moves. */
function takeTurns({ callers, budgets }: RouteHelpers): RequestHandler {
  return async (request, _response, next) => {
    if (await budgets.takeTurn(callers.addressOf(request))) next();
    else request.socket.destroy();
  };
}

/** Sends the HSTS header only in reply to HTTPS requests, because a server on a home network has no HTTPS. */
function requireHttps(): RequestHandler {
  // Subdomains are excluded because they may belong to other people.
  const setHeader = strictTransportSecurity({ includeSubDomains: false });
  return (request, response, next) => (request.secure ? setHeader(request, response, next) : next());
}

/** Any body is parsed as JSON, whatever its type. Empty joins skip the parser, as every client rejoins on a restart. */
function hasBodyToRead({ url, headers }: IncomingMessage): boolean {
  return !(headers['content-length'] === '0' && url!.endsWith('/join'));
}
