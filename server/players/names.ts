import { randomInt } from 'node:crypto';
import { z } from 'zod';

const MAX_LENGTH = 24;
/** Control codes, halves of characters, and the marks that reverse the text around them. */
const UNSAFE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;
/** U+2800 is the Braille cell with no dots. */
const VISIBLE = /[^\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

export const nameFormat = z
  .string()
  .transform((name) => name.normalize().replace(/\s+/g, ' ').trim())
  .refine((name) => VISIBLE.test(name), 'A name needs at least one visible character.')
  .refine((name) => [...name].length <= MAX_LENGTH, `A name has at most ${MAX_LENGTH} characters.`)
  .refine((name) => !UNSAFE.test(name), 'A name cannot hold control characters.');

const GLOWS = [
  'Amber',
  'Jade',
  'Misty',
  'Golden',
  'Silver',
  'Scarlet',
  'Dusky',
  'Starry',
  'Velvet',
  'Coral',
  'Indigo',
  'Ember',
];
const CREATURES = [
  'Moth',
  'Heron',
  'Koi',
  'Fox',
  'Owl',
  'Crane',
  'Otter',
  'Firefly',
  'Hare',
  'Cricket',
  'Swift',
  'Lynx',
];

export function guestName(): string {
  return `${GLOWS[randomInt(GLOWS.length)]} ${CREATURES[randomInt(CREATURES.length)]}`;
}
