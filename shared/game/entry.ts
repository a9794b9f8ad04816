import { z } from 'zod';

const at = z.int().min(0);
const seat = z.int().min(0);

export const entrySchema = z.union(
  [
    z.strictObject({ at, seat, input: z.unknown() }),
    z.strictObject({ at, seat, event: z.literal('resign'), away: z.literal(true).optional() }),
    z.strictObject({ at, event: z.enum(['timeout', 'abandon']) }),
  ],
  'This is neither an input nor an event.',
);

/** One entry of a match's log. `away` marks a resignation that the server made for a player who stayed absent. */
export type Entry = z.infer<typeof entrySchema>;
