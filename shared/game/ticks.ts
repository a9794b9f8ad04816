export const TICKS_PER_SECOND = 60;

/** How many ticks a field may run ahead of or behind the match clock. */
export const WINDOW = { ahead: 6, behind: 18 } as const;
/** The most ticks in one message or one entry of the log. */
export const MOST_TICKS_AT_ONCE = 60;
/** Ticks are stored after `least` milliseconds of play. At most `most` milliseconds of play are ever unstored. */
export const STORE_MS = { least: 200, most: 250 } as const;
/** The most ticks that a field can lose in a crash: the longest unstored time, plus the full width of `WINDOW`. */
export const REWIND_TICKS = ticksIn(STORE_MS.most) + WINDOW.ahead + WINDOW.behind;

/** Converts match time to ticks, without rounding. */
export function ticksIn(ms: number): number {
  return (ms * TICKS_PER_SECOND) / 1000;
}
