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
export const PER_MINUTE = { requests: 12_000, 'new guests': 1000, 'new rooms': 600 };

export function limit(what: keyof typeof PER_MINUTE, operatorToken: string | undefined): RequestHandler {
  const limiter = new RateLimiterMemory({ points: PER_MINUTE[what], duration: 60 });
  return async (request, response, next) => {
    if (isOperator(request.get(OPERATOR_HEADER), operatorToken)) return next();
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
