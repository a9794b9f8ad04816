import type { Colour } from './tiles.ts';

/** The rules for moves and refills in one match-3 game. */
export interface Rules {
  moves: 'swap' | 'shift';
  /** Decides which special tiles refills may bring. */
  level: number;
  /** New tiles draw a colour uniformly from this list of at most 65. Repeating a colour makes it more common. */
  palette: readonly Colour[];
  /** Without this, refills bring no special tile. */
  spawns?: Spawns;
}

/** For each special tile that refills can bring: the level from which they do, and its chance in a thousand. */
export type Spawns = Record<
  'multiplier' | 'frozen' | 'wildcard' | 'bomb',
  { fromLevel: number; perMille: number }
>;

export const MIN_COLOURS = 4;

/** New matches store a copy of this, so it can be retuned. */
export const SPAWNS: Spawns = {
  multiplier: { fromLevel: 11, perMille: 20 },
  frozen: { fromLevel: 16, perMille: 15 },
  wildcard: { fromLevel: 21, perMille: 10 },
  bomb: { fromLevel: 31, perMille: 5 },
};

export function evenPalette(colours: number): Colour[] {
  return Array.from({ length: colours }, (_, colour) => colour);
}
