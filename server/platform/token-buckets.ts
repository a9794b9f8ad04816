import { LRUCache } from 'lru-cache';

const MAX_KEYS = 100_000;

export interface BucketSize {
  perSecond: number;
  burst: number;
}

interface Bucket {
  tokens: number;
  at: number;
}

/** A token bucket for each key. A balance can go negative, and that debt is repaid as the bucket refills. */
export class TokenBuckets {
  private readonly buckets = new LRUCache<string, Bucket>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
  });
  private readonly size: BucketSize;

  constructor(size: BucketSize) {
    this.size = size;
  }

  /** Returns the remaining balance, which may be negative. A negative amount is a refund. */
  spend(key: string, amount: number): number {
    const now = performance.now();
    let bucket = this.buckets.get(key);
    if (!bucket) {
      this.forgetFull(now);
      this.buckets.set(key, (bucket = { tokens: this.size.burst, at: now }));
    }
    bucket.tokens = Math.min(this.balanceOf(bucket, now) - amount, this.size.burst);
    bucket.at = now;
    return bucket.tokens;
  }

  /** Whole seconds until the key is out of debt, or 0. */
  secondsInDebt(key: string): number {
    return Math.ceil(Math.max(-this.spend(key, 0), 0) / this.size.perSecond);
  }

  private balanceOf({ tokens, at }: Bucket, now: number): number {
    return Math.min(tokens + ((now - at) * this.size.perSecond) / 1000, this.size.burst);
  }

  /** A full bucket is the same as none, so the oldest ones need no memory once they have refilled. */
  private forgetFull(now: number): void {
    for (const [key, bucket] of this.buckets.rentries() as Iterable<[string, Bucket]>) {
      if (this.balanceOf(bucket, now) < this.size.burst) return;
      this.buckets.delete(key);
    }
  }
}
