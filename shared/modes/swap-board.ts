import { z } from 'zod';
import { MAX_SIZE } from '../match3/board.ts';

import { PACE } from '../match3/pacing.ts';
import { paceFormat } from '../match3/playfield.ts';
import { evenPalette, MIN_COLOURS, type Rules } from '../match3/rules.ts';
import { COLOURS } from '../match3/tiles.ts';

export const levelFormat = z.int().min(1).max(99);
export const sideFormat = z.int().min(6).max(MAX_SIZE);

/** The settings that every mode played by swapping stores about its boards. */
export const swapBoardFields = {
  rows: sideFormat,
  columns: sideFormat,
  colours: z.int().min(MIN_COLOURS).max(COLOURS.length),
  pace: paceFormat,
};

export const STANDARD_BOARD = { rows: 8, columns: 8, colours: 6, pace: PACE };

export function swapRules({ level, colours }: { level: number; colours: number }): Rules {
  return { moves: 'swap', level, palette: evenPalette(colours) };
}
