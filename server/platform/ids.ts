import { randomBytes, randomInt } from 'node:crypto';
import { z } from 'zod';
import { steadyClock } from './steady-clock.ts';

/** Lower case and free of punctuation, so that a link survives chat programs and sorts alike in any database. */
function randomText(length: number): string {
  return Array.from({ length }, () => randomInt(36).toString(36)).join('');
}

/** Sorts by time, which keeps recent rows together, and ends in 72 bits that cannot be guessed. */
export function newId(): string {
  return steadyClock.now().toString(36).padStart(9, '0') + randomText(14);
}

/** 82 bits. */
export function newLink(): string {
  return randomText(16);
}

export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** Without the characters that look alike. It is short enough to guess, so wrong tries are limited. */
export function newCode(): string {
  const alphabet = '23456789abcdefghjkmnpqrstuvwxyz';
  return Array.from({ length: 6 }, () => alphabet[randomInt(alphabet.length)]).join('');
}

/** Links and codes are lower case, so one that was capitalised, spaced or ended with a full stop still works. */
export function tidy(text: unknown): string {
  return String(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^0-9a-z]/g, '');
}

export const idSchema = z.string().regex(/^[0-9a-z]{1,64}$/, 'Expected an id.');
