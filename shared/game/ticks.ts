export const TICKS_PER_SECOND = 60;

/** How far a field may be from the match's clock, in ticks. */
export const WINDOW = { ahead: 6, behind: 18 } as const;
/** The most ticks in one message or one entry of the log. */
export const MOST_TICKS_AT_ONCE = 60;
/** Play is stored once it has run for `least` milliseconds, and never runs for more than `most` unstored. */
export const STORE_MS = { least: 200, most: 250 } as const;
/** The most that a crash can take from a field: what was unstored, while it crossed the whole window. */
export const REWIND_TICKS = ticksIn(STORE_MS.most) + WINDOW.ahead + WINDOW.behind;

/** How many ticks fit in this much match time, with the fraction of the one under way. */
export function ticksIn(ms: number): number {
  return (ms * TICKS_PER_SECOND) / 1000;
}
