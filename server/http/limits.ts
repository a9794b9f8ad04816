import type { ServerOptions } from 'node:http';
import type { Request, RequestHandler } from 'express';
import type { Budgets } from '../budgets.ts';
import type { Limited } from './allowance.ts';
import type { Callers } from './gate.ts';
import { refuse } from './respond.ts';

export const MAX_BODY_BYTES = 4096;
export const MAX_MESSAGE_BYTES = 1024;

/** Node would wait five minutes for a request that trickles in. */
export function slowRequestLimits(requestMs: number): ServerOptions {
  return {
    headersTimeout: requestMs,
    requestTimeout: requestMs,
    connectionsCheckingInterval: requestMs / 10,
  };
}

/** `excuses` is asked only past the limit. */
export function limit(
  what: Limited,
  callers: Callers,
  excuses?: (request: Request) => Promise<boolean>,
): RequestHandler {
  const rateLimit = callers.rateLimit(what);
  return async (request, response, next) => {
    const refusal = (await callers.isExempt(request))
      ? undefined
      : await rateLimit.spend(callers.addressOf(request));
    if (refusal && !(await excuses?.(request))) refuse(response, refusal);
    else next();
  };
}

/** Keeps a flood of requests from one address, refused ones too, from holding up other people's moves. */
export function takeTurns(callers: Callers, budgets: Budgets): RequestHandler {
  return async (request, _response, next) => {
    if (await budgets.takeTurn(callers.addressOf(request))) next();
    else request.socket.destroy();
  };
}
