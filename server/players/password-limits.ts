import type { RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Limiter, NewLimiter } from '../platform/rate-limits.ts';

const MINUTES = 15;
/** The wrong passwords allowed for one account in that time: from one source, and from all unknown devices together. */
export const GUESSES = { perSource: 10, allStrangers: 100 };

type Charge = [limiter: Limiter, key: string];

/** Where an attempt comes from. Known devices and signed-in players have counts that strangers cannot use up. */
type Source = { address: string } | 'known device' | 'signed in';

/** Rate limits wrong passwords for each account. One address can use only a tenth of the limit for unknown devices. */
export class PasswordLimits {
  private readonly sources: Limiter;
  private readonly strangers: Limiter;

  constructor(newLimiter: NewLimiter) {
    this.sources = newLimiter('guesses by source', { points: GUESSES.perSource, duration: 60 * MINUTES });
    this.strangers = newLimiter('guesses by strangers', {
      points: GUESSES.allStrangers,
      duration: 60 * MINUTES,
    });
  }

  /** Counts the attempt first, so that parallel attempts cannot exceed the limit, and refunds it unless it is wrong. */
  async attempt(
    account: string,
    source: Source,
    check: () => Promise<boolean | Refusal>,
  ): Promise<boolean | Refusal> {
    const charges: Charge[] = [[this.sources, JSON.stringify([account, source])]];
    if (typeof source === 'object') charges.push([this.strangers, account]);
    for (const [limiter, key] of charges) {
      try {
        await limiter.consume(key);
      } catch (spent) {
        const minutes = Math.min(Math.ceil((spent as RateLimiterRes).msBeforeNext / 60_000), MINUTES);
        return new Refusal(
          'rate_limited',
          `Too many wrong passwords for this name. Try again in ${minutes} min.`,
        );
      }
    }
    const outcome = await check();
    if (outcome !== false) for (const [limiter, key] of charges) await limiter.reward(key);
    return outcome;
  }
}
