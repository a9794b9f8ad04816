import { z } from 'zod';
import { layoutFields } from '../match3/formats.ts';
import { PACE } from '../match3/pacing.ts';
import { evenPalette, MIN_COLOURS, type Rules } from '../match3/rules.ts';
import { COLOURS } from '../match3/tiles.ts';

export const levelFormat = z.int().min(1).max(99);

/** The settings that every mode played by swapping stores about its boards. */
export const swapBoardFields = {
  rows: layoutFields.rows,
  columns: layoutFields.columns,
  colours: z.int().min(MIN_COLOURS).max(COLOURS.length),
  pace: layoutFields.pace,
};

export const STANDARD_BOARD = { rows: 8, columns: 8, colours: 6, pace: PACE };

export function swapRules({ level, colours }: { level: number; colours: number }): Rules {
  return { moves: 'swap', level, palette: evenPalette(colours) };
}
