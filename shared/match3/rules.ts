import type { Colour } from './tiles.ts';

/** What one game of match-3 fixes about its moves and refills. */
export interface Rules {
  moves: 'swap' | 'shift';
  /** Decides which special tiles refills may bring. */
  level: number;
  /** New tiles take a colour from here with equal chance, so repeating a colour makes it commoner. At most 65. */
  palette: readonly Colour[];
}

export const MIN_COLOURS = 4;

/** The level from which refills may bring each special tile. */
export const FIRST_LEVEL = { multiplier: 11, frozen: 16, wildcard: 21, bomb: 31 } as const;

export function evenPalette(colours: number): Colour[] {
  return Array.from({ length: colours }, (_, colour) => colour);
}
