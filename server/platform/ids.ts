import { randomBytes, randomInt } from 'node:crypto';
import { z } from 'zod';
import { steadyClock } from './steady-clock.ts';

/** Uses only lower-case letters and digits, which chat programs leave intact and all databases sort alike. */
function randomText(length: number): string {
  return Array.from({ length }, () => randomInt(36).toString(36)).join('');
}

/** An id starts with the time, which keeps recent rows together, and ends in 72 random bits. */
export function newId(): string {
  return steadyClock.now().toString(36).padStart(9, '0') + randomText(14);
}

/** A link has 82 random bits. */
export function newLink(): string {
  return randomText(16);
}

export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** A room code omits characters that look alike. It is short enough to guess, so wrong codes are rate limited. */
export function newCode(): string {
  const alphabet = '23456789abcdefghjkmnpqrstuvwxyz';
  return Array.from({ length: 6 }, () => alphabet[randomInt(alphabet.length)]).join('');
}

/** Normalises a typed link or code, so that capitals, spaces and punctuation do not break it. */
export function normaliseKey(text: unknown): string {
  return String(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^0-9a-z]/g, '');
}

export const idSchema = z.string().regex(/^[0-9a-z]{1,64}$/, 'Expected an id.');
