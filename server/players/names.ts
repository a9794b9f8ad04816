import { randomInt } from 'node:crypto';
import type { Skill } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { lineSchema } from '../../shared/game/text.ts';
import { DELETED_NAME } from '../../shared/protocol/players.ts';

export const NAME_TAKEN = new Refusal('name_taken', 'An account already has this name.');

export const nameSchema = lineSchema('A name', 24).refine(
  (name) => nameKey(name) !== nameKey(DELETED_NAME),
  'That name is reserved.',
);

/** Normalises a name for comparison, ignoring letter case, Unicode form, extra spaces and invisible characters. */
export function nameKey(name: string): string {
  const plain = name
    .normalize('NFKC')
    .replace(/\s/g, ' ')
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu, '');
  // Converting through upper case makes ß equal to ss, and ς equal to σ.
  return plain.toLowerCase().toUpperCase().toLowerCase().normalize('NFKC').replace(/ +/g, ' ').trim();
}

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

export function botName(skill: Skill): string {
  return skill[0].toUpperCase() + skill.slice(1);
}
