import { z } from 'zod';
import { MAX_SIZE } from './board.ts';

const position = z.tuple([z.int(), z.int()]);

/** Schemas for moves from untrusted sources. `checkMove` decides whether a move is legal on a board. */
export const swapSchema = z.strictObject({ from: position, to: position });
export const shiftSchema = z.strictObject({
  axis: z.enum(['row', 'column']),
  index: z.int(),
  offset: z.int(),
});
export const numberedSwapSchema = swapSchema.extend({ n: z.int() });
export const numberedShiftSchema = shiftSchema.extend({ n: z.int() });

const side = z.int().min(6).max(MAX_SIZE);
const duration = z.int().min(0).max(5000);

/** The settings that every match-3 mode stores about its boards. */
export const layoutFields = {
  rows: side,
  columns: side,
  pace: z.strictObject({ move: duration, blast: duration, step: duration, shuffle: duration }),
};
