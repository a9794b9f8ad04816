import { z } from 'zod';
import { Refusal } from '../game/refusal.ts';
import { SPEED } from './ball.ts';
import { ROWS } from './geometry.ts';
import { parseLayout } from './layout.ts';
import { LEVELS } from './levels.ts';

const layoutSchema = z
  .array(z.string().max(100))
  .max(10 * ROWS)
  .superRefine((lines, context) => {
    const bricks = parseLayout(lines);
    if (bricks instanceof Refusal) context.addIssue(bricks.message);
  });

/** The settings that every brick mode stores. They include the levels, so editing a level never changes a replay. */
export const rulesSchema = z.strictObject({
  seconds: z.int().min(1).max(3600),
  /** The number of lives, or 0 for unlimited lives. */
  lives: z.int().min(0).max(9),
  levels: z
    .array(z.strictObject({ name: z.string().max(40), layout: layoutSchema }))
    .min(1)
    .max(50),
  firstSpeed: z.int().min(SPEED.least).max(SPEED.most),
  speedPerLevel: z.int().min(0).max(SPEED.most),
  serveTicks: z.int().min(1).max(600),
  /** When at most this many bricks remain, a firework destroys one every `fireworkTicks` ticks. */
  finaleBricks: z.int().min(0).max(50),
  // Without this minimum, a small forged replay could make the verifier load a new level on every tick for an hour.
  fireworkTicks: z.int().min(20).max(600),
});
export type Rules = z.infer<typeof rulesSchema>;

export const STANDARD_RULES: Omit<Rules, 'seconds' | 'lives'> = {
  levels: [...LEVELS],
  firstSpeed: 620,
  speedPerLevel: 9,
  serveTicks: 90,
  finaleBricks: 10,
  fireworkTicks: 24,
};

/** Levels count from 0, and repeat from the first after the last. */
export function levelOf({ levels }: Rules, level: number): Rules['levels'][number] {
  return levels[level % levels.length];
}

export function servingSpeed({ firstSpeed, speedPerLevel }: Rules, level: number): number {
  return Math.min(firstSpeed + speedPerLevel * level, SPEED.most);
}
