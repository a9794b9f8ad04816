import { randomBytes, scrypt, type ScryptOptions, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Refusal } from '../../shared/game/refusal.ts';
import { MIN_PASSWORD_LENGTH } from '../../shared/protocol/players.ts';

const MAX_LENGTH = 200;
/** Each hash needs 32 MB of memory. The scheme's name is stored with it, so that a later release can raise the cost. */
const SCHEME = { name: 'scrypt-15-8-3', cost: { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 2 ** 20 } };
/** The limit on running and queued hashes. The routes allow each address only one at a time. */
export const MAX_WAITING_HASHES = 16;

const BUSY = new Refusal('server_full', 'Too many people are signing in just now. Try again soon.');

/** Passwords are normalised, because keyboards encode the same letters in different ways. */
export const passwordSchema = z
  .string()
  .max(MAX_LENGTH, `A password has at most ${MAX_LENGTH} characters.`)
  .transform((text) => text.normalize('NFKC'));

export const newPasswordSchema = passwordSchema.refine(
  (text) => [...text].length >= MIN_PASSWORD_LENGTH,
  `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`,
);

/** Hashes one password at a time, off the main thread, so that sign-ins cannot occupy every core or pool thread. */
export class Passwords {
  private readonly queue = pLimit(1);

  async hash(password: string): Promise<string | Refusal> {
    const salt = randomBytes(16).toString('hex');
    const key = await this.derive(password, salt);
    return key instanceof Refusal ? key : `${SCHEME.name}$${salt}$${key.toString('hex')}`;
  }

  /** Hashes the password even if `stored` is undefined, so that timing does not reveal whether an account exists. */
  async matches(password: string, stored: string | undefined): Promise<boolean | Refusal> {
    const [, salt = '', expected] = stored?.split('$') ?? [];
    const key = await this.derive(password, salt);
    return key instanceof Refusal ? key : !!stored && timingSafeEqual(key, Buffer.from(expected, 'hex'));
  }

  private async derive(password: string, salt: string): Promise<Buffer | Refusal> {
    const { queue } = this;
    if (queue.activeCount + queue.pendingCount >= MAX_WAITING_HASHES) return BUSY;
    return queue(() =>
      promisify<string, string, number, ScryptOptions, Buffer>(scrypt)(password, salt, 32, SCHEME.cost),
    );
  }
}
