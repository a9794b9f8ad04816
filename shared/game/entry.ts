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

/** One line of a match's log. A resignation is `away` if the server made it for a player who never came back. */
export type Entry = z.infer<typeof entrySchema>;
