import type { Board, Cell } from './board.ts';
import { type TileMatch, MAX_COUNT } from './detection.ts';
import { colourOf, counterOf, Kind, kindOf, NO_COLOUR, type Tile } from './tiles.ts';

const POINTS_PER_TILE = 10;
const MAX_STEP_BONUS = 5;

export interface Haul {
  /** Indexed by colour. */
  collected: number[];
  score: number;
}

export function survivesHit(tile: Tile): boolean {
  return kindOf(tile) === Kind.frozen && counterOf(tile) > 1;
}

/** What a step collects and scores, worked out while its `removed` tiles are still on the board. */
export function collect({ tiles }: Board, matches: TileMatch[], removed: Cell[], stepNumber: number): Haul {
  const collected = [0, 0, 0, 0, 0, 0];
  const factors = [1, 1, 1, 1, 1, 1];
  for (const cell of removed) {
    const colour = colourOf(tiles[cell]);
    if (colour === NO_COLOUR) continue;
    collected[colour]++;
    if (kindOf(tiles[cell]) === Kind.multiplier) factors[colour]++;
  }

  let paid = 0;
  for (const { colour, cells } of matches) {
    let cleared = 0;
    for (const cell of cells) {
      if (kindOf(tiles[cell]) === Kind.wildcard) collected[colour]++;
      if (!survivesHit(tiles[cell])) cleared++;
    }
    paid -= Math.max(cleared - MAX_COUNT, 0) * factors[colour];
  }
  for (let colour = 0; colour < collected.length; colour++) {
    collected[colour] *= factors[colour];
    paid += collected[colour];
  }
  return { collected, score: POINTS_PER_TILE * paid * Math.min(stepNumber, MAX_STEP_BONUS) };
}

/** Adds what the steps collected to `totals`, and returns it. */
export function addCollected(totals: number[], steps: readonly Haul[]): number[] {
  for (const step of steps) step.collected.forEach((count, colour) => (totals[colour] += count));
  return totals;
}
