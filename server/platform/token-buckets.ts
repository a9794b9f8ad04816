import { LRUCache } from 'lru-cache';

const MAX_KEYS = 100_000;

export interface BucketSize {
  perSecond: number;
  burst: number;
}

/** A token bucket for each key. A balance can go negative, and that debt is repaid as the bucket refills. */
export class TokenBuckets {
  private readonly buckets = new LRUCache<string, { tokens: number; at: number }>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
  });
  private readonly size: BucketSize;

  constructor(size: BucketSize) {
    this.size = size;
  }

  /** Returns the remaining balance, which may be negative. A negative amount is a refund. */
  spend(key: string, amount: number): number {
    const { perSecond, burst } = this.size;
    const now = performance.now();
    let bucket = this.buckets.get(key);
    if (!bucket) this.buckets.set(key, (bucket = { tokens: burst, at: now }));
    bucket.tokens = Math.min(
      Math.min(bucket.tokens + ((now - bucket.at) * perSecond) / 1000, burst) - amount,
      burst,
    );
    bucket.at = now;
    return bucket.tokens;
  }

  /** Whole seconds until the key is out of debt, or 0. */
  secondsInDebt(key: string): number {
    return Math.ceil(Math.max(-this.spend(key, 0), 0) / this.size.perSecond);
  }
}
