import { chacha20 } from '@noble/ciphers/chacha.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** Every replay records this name, because a change to the generator would change the outcome of every match. */
export const GENERATOR = 'chacha20';

const BLOCK_BYTES = 64;
const BLOCKS_PER_FILL = 8;
const DRAW_RANGE = 0x10000;
const NONCE = new Uint8Array(12);
const ZEROS = new Uint8Array(BLOCK_BYTES * BLOCKS_PER_FILL);

/** A deterministic stream of random numbers. Streams with one seed but different purposes are independent. */
export class Random {
  private readonly key: Uint8Array;
  private readonly bytes = new Uint8Array(ZEROS.length);
  private offset = ZEROS.length;
  private block = 0;

  constructor(seed: string, purpose: string) {
    this.key = hmac(sha256, utf8ToBytes(seed), utf8ToBytes(purpose));
  }

  /** A uniform whole number from 0 to `bound` − 1, for a bound of at most 65,536. */
  below(bound: number): number {
    const unbiased = DRAW_RANGE - (DRAW_RANGE % bound);
    for (;;) {
      if (this.offset === this.bytes.length) this.fill();
      const draw = this.bytes[this.offset] | (this.bytes[this.offset + 1] << 8);
      this.offset += 2;
      if (draw < unbiased) return draw % bound;
      if (!(unbiased > 0)) throw new RangeError(`A bound is from 1 to ${DRAW_RANGE}, not ${bound}.`);
    }
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  private fill(): void {
    chacha20(this.key, NONCE, ZEROS, this.bytes, this.block);
    this.block += BLOCKS_PER_FILL;
    this.offset = 0;
  }
}
