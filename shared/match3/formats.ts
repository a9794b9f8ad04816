import { z } from 'zod';

const position = z.tuple([z.int(), z.int()]).readonly();

/** The shapes of moves as they arrive from outside. Whether one fits the board is for `checkMove`. */
export const swapFormat = z.strictObject({ from: position, to: position });
export const shiftFormat = z.strictObject({
  axis: z.enum(['row', 'column']),
  index: z.int(),
  offset: z.int(),
});
