import type { Skill } from '../shared/game/mode.ts';

/** Each mode at its longest, with the bots that last longest in it. */
export const LONGEST: { mode: string; options?: object; skills: Skill[] }[] = [
  { mode: 'duel', options: { turns: 50 }, skills: ['hard', 'hard'] },
  { mode: 'race', options: { seconds: 600 }, skills: ['easy', 'easy'] },
  { mode: 'clash', options: { seconds: 600 }, skills: ['easy', 'easy'] },
  { mode: 'campaign', skills: ['easy'] },
  { mode: 'bricks-versus', options: { seconds: 300 }, skills: Array<Skill>(8).fill('medium') },
  { mode: 'bricks-solo', skills: ['hard'] },
];
