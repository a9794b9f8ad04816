import { z } from 'zod';
import { PACE } from '../match3/pacing.ts';
import { evenPalette, MIN_COLOURS, type Rules, SPAWNS, type Spawns } from '../match3/rules.ts';
import { layoutFields } from '../match3/schemas.ts';
import { COLOURS } from '../match3/tiles.ts';

export const levelSchema = z.int().min(1).max(99);

// The cap keeps a forged replay from filling a board with wildcards, whose cascades would hardly end.
const spawn = z.strictObject({ fromLevel: levelSchema, perMille: z.int().min(0).max(100) });

/** The odds for matches that were stored before settings included `spawns`. A change would break their replays. */
const UNSTORED_SPAWNS: Spawns = {
  multiplier: { fromLevel: 11, perMille: 20 },
  frozen: { fromLevel: 16, perMille: 15 },
  wildcard: { fromLevel: 21, perMille: 10 },
  bomb: { fromLevel: 31, perMille: 5 },
};

/** The board settings that every swap mode stores. */
export const swapBoardFields = {
  rows: layoutFields.rows,
  columns: layoutFields.columns,
  colours: z.int().min(MIN_COLOURS).max(COLOURS.length),
  pace: layoutFields.pace,
  spawns: z.strictObject({ multiplier: spawn, frozen: spawn, wildcard: spawn, bomb: spawn }).optional(),
};

export const STANDARD_BOARD = { rows: 8, columns: 8, colours: 6, pace: PACE, spawns: SPAWNS };

export function swapRules(settings: { level: number; colours: number; spawns?: Spawns }): Rules {
  const { level, colours, spawns = UNSTORED_SPAWNS } = settings;
  return { moves: 'swap', level, palette: evenPalette(colours), spawns };
}
