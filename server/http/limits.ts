import { timingSafeEqual } from 'node:crypto';
import type { RequestHandler } from 'express';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/game/refusal.ts';
import { hashText } from '../../shared/game/seed.ts';
import { OPERATOR_HEADER } from '../../shared/protocol/messages.ts';
import { refuse } from './respond.ts';

export const MAX_BODY_BYTES = 4096;
export const MAX_MESSAGE_BYTES = 1024;

/** For each address, each minute. They leave room for a whole school behind one router. */
export const PER_MINUTE = {
  requests: 12_000,
  'new guests': 1000,
  'new rooms': 600,
  'new tournaments': 30,
  'wrong codes': 30,
  'password checks': 120,
  'wrong passwords': 30,
};

type Limited = keyof typeof PER_MINUTE;

export function limit(what: Limited, operatorToken: string | undefined): RequestHandler {
  const spend = spender(what, new RateLimiterMemory({ points: PER_MINUTE[what], duration: 60 }));
  return (request, response, next) =>
    isOperator(request.get(OPERATOR_HEADER), operatorToken) ? next() : spend(request, response, next);
}

/** Counts only the tries that fail. Each is paid for first, so that a burst cannot outrun the count. */
export function limitGuesses(what: Limited): RequestHandler {
  const limiter = new RateLimiterMemory({ points: PER_MINUTE[what], duration: 60 });
  const spend = spender(what, limiter);
  return (request, response, next) => {
    response.once('finish', () => response.statusCode < 400 && void limiter.reward(request.ip ?? ''));
    return spend(request, response, next);
  };
}

function spender(what: Limited, limiter: RateLimiterMemory): RequestHandler {
  return async (request, response, next) => {
    try {
      await limiter.consume(request.ip ?? '');
    } catch (spent) {
      const seconds = Math.ceil((spent as RateLimiterRes).msBeforeNext / 1000);
      response.set('retry-after', String(seconds));
      return refuse(
        response,
        new Refusal(
          'rate_limited',
          `One address may make ${PER_MINUTE[what]} ${what} a minute. Try again in ${seconds} s.`,
        ),
      );
    }
    next();
  };
}

function isOperator(offered: string | undefined, token: string | undefined): boolean {
  return (
    !!offered && !!token && timingSafeEqual(Buffer.from(hashText(offered)), Buffer.from(hashText(token)))
  );
}
