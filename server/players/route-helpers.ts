import type { Request, RequestHandler } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Callers } from '../platform/callers.ts';
import type { Limited } from '../platform/rate-limits.ts';
import { NOT_SAVING, refuse, route } from '../platform/replies.ts';
import type { Services } from '../platform/services.ts';
import type { Sockets } from '../platform/sockets.ts';
import type { Identities } from './identities.ts';

/** What every feature's routes are given: the services, and the checks that most routes begin with. */
export interface RouteHelpers extends Services {
  callers: Callers;
  sockets: Sockets;
  /** The player whose token came with the request. */
  identify: (request: Request) => Promise<Identity | Refusal>;
  /** Makes a route for callers with a valid token. It answers with what `handle` returns. */
  asPlayer: (handle: (player: Identity, request: Request) => Promise<object> | Refusal) => RequestHandler;
  /** Refuses the request at once during a database outage, instead of keeping the client waiting. */
  needsStore: RequestHandler;
  /** Rate limits requests by address. A request over the limit is still allowed if `isExcused` resolves to true. */
  limit: (what: Limited, isExcused?: (request: Request) => Promise<boolean>) => RequestHandler;
}

export function routeHelpers(
  services: Services,
  callers: Callers,
  sockets: Sockets,
  identities: Identities,
): RouteHelpers {
  const identify: RouteHelpers['identify'] = (request) =>
    identities.identify(request.get('authorization')?.replace(/^Bearer /i, ''));
  return {
    ...services,
    callers,
    sockets,
    identify,
    asPlayer: (handle) =>
      route(async (request) => {
        const player = await identify(request);
        return player instanceof Refusal ? player : handle(player, request);
      }),
    needsStore: (_request, response, next) =>
      services.store.writes.stalled ? refuse(response, NOT_SAVING) : next(),
    limit(what, isExcused) {
      const rateLimit = callers.rateLimit(what);
      return async (request, response, next) => {
        const address = await callers.payerOf(request);
        const refusal = address === null ? undefined : await rateLimit.spend(address);
        if (refusal && !(await isExcused?.(request))) refuse(response, refusal);
        else next();
      };
    },
  };
}
