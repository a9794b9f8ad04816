import type { ServerOptions } from 'node:http';
import type { Request, RequestHandler } from 'express';
import type { Limited } from './allowance.ts';
import type { Gate } from './gate.ts';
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
  gate: Gate,
  excuses?: (request: Request) => Promise<boolean>,
): RequestHandler {
  const allowance = gate.allowance(what);
  return async (request, response, next) => {
    const refusal = (await gate.isExempt(request))
      ? undefined
      : await allowance.spend(gate.addressOf(request));
    if (refusal && !(await excuses?.(request))) refuse(response, refusal);
    else next();
  };
}

/** Each try is paid for first, so that a burst cannot outrun the count, and refunded if it passed or was put off. */
export function limitWrongPasswords(gate: Gate): RequestHandler {
  const allowance = gate.allowance('wrong passwords');
  return async (request, response, next) => {
    const address = gate.addressOf(request);
    response.once('finish', () => {
      const { statusCode } = response;
      if (statusCode < 400 || statusCode === 429 || statusCode === 503) void allowance.refund(address);
    });
    const refusal = await allowance.spend(address);
    if (refusal) refuse(response, refusal);
    else next();
  };
}
