import { randomInt } from 'node:crypto';
import { lineFormat } from '../../shared/game/text.ts';

export const nameFormat = lineFormat('A name', 24);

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
