import type { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/game/refusal.ts';

export const MAX_BODY_BYTES = 4096;
export const MAX_MESSAGE_BYTES = 1024;

export type Limiter = Pick<RateLimiterMemory, 'consume' | 'reward' | 'get'>;
export type NewLimiter = (name: string, rateLimit: { points: number; duration: number }) => Limiter;

/** The limits per address per minute. They are high enough for a whole school behind one router. */
export const PER_MINUTE = {
  requests: 12_000,
  'new guests': 1000,
  'new rooms': 600,
  'new tournaments': 30,
  'wrong codes': 150,
  'password checks': 300,
  'wrong passwords': 100,
  'wrong operator tokens': 20,
  /** Counted per player. It lets a player rejoin their game after their address has reached a limit. */
  'returns to a game': 120,
};

export type Limited = keyof typeof PER_MINUTE;

export class RateLimited extends Refusal {
  readonly seconds: number;

  constructor(what: Limited, { msBeforeNext }: RateLimiterRes) {
    const seconds = Math.min(Math.ceil(msBeforeNext / 1000), 60);
    super(
      'rate_limited',
      `One address may make ${PER_MINUTE[what]} ${what} a minute. Try again in ${seconds} s.`,
    );
    this.seconds = seconds;
  }
}

/** Enforces one of the limits in `PER_MINUTE`. */
export class RateLimit {
  private readonly limiter: Limiter;
  private readonly what: Limited;

  constructor(what: Limited, newLimiter: NewLimiter) {
    this.what = what;
    this.limiter = newLimiter(what, { points: PER_MINUTE[what], duration: 60 });
  }

  spend(key: string): Promise<RateLimited | undefined> {
    return this.limiter.consume(key).then(
      () => undefined,
      (spent: RateLimiterRes) => new RateLimited(this.what, spent),
    );
  }

  async refund(key: string): Promise<void> {
    await this.limiter.reward(key);
  }

  /** Counts only wrong guesses. Past the limit a right guess is refused too, so the response reveals nothing. */
  async checkGuess(key: string, right: boolean): Promise<RateLimited | undefined> {
    if (!right) return this.spend(key);
    const spent = await this.limiter.get(key);
    return spent && spent.consumedPoints >= PER_MINUTE[this.what]
      ? new RateLimited(this.what, spent)
      : undefined;
  }
}
