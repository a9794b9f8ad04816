import type { ScatteredKind } from '../match3/scattering.ts';
import type { COLOURS } from '../match3/tiles.ts';

interface Level {
  size: [rows: number, columns: number];
  colours: number;
  moves: number;
  /** How many tiles of each colour to collect. */
  goals: Partial<Record<(typeof COLOURS)[number], number>>;
  /** How many special tiles of each kind are on the starting board. */
  dealt?: Partial<Record<ScatteredKind, number>>;
}

/** The tip shown on each level that introduces something new, by level number. */
export const INTRODUCTIONS: Record<number, string> = {
  1: 'Line up three or more to collect the goal before your moves run out.',
  2: 'Four in a line makes a whirl, five a lantern, and an L or T a rainbow.',
  3: 'Swap two special tiles together for a bigger blast.',
  11: 'New: a ×2 tile doubles all you collect of its colour in that step.',
  16: 'New: ice cannot be swapped, and takes two hits to clear.',
  21: 'New: the fox mask is wild, and matches any colour.',
  31: 'New: clear each bomb before it counts down to 0, or the level is lost.',
};

/** The levels in order, from level 1. After changing one, measure the win rates with `npm run bench -- campaign`. */
export const LEVELS: Level[] = [
  { size: [6, 6], colours: 5, moves: 12, goals: { R: 10 } },
  { size: [6, 6], colours: 5, moves: 14, goals: { B: 15 } },
  { size: [6, 7], colours: 5, moves: 14, goals: { G: 15, P: 15 } },
  { size: [7, 6], colours: 5, moves: 15, goals: { G: 16, Y: 17 } },
  { size: [7, 7], colours: 5, moves: 16, goals: { R: 21, Y: 21 } },
  { size: [6, 6], colours: 5, moves: 14, goals: { G: 16 } },
  { size: [7, 7], colours: 5, moves: 16, goals: { R: 20, Y: 20, P: 20 } },
  { size: [7, 8], colours: 5, moves: 18, goals: { R: 29, B: 30 } },
  { size: [8, 7], colours: 5, moves: 18, goals: { B: 28, Y: 28, P: 28 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { G: 19, B: 19, Y: 20 } },
  { size: [7, 7], colours: 5, moves: 16, goals: { B: 31 }, dealt: { multiplier: 5 } },
  { size: [7, 8], colours: 5, moves: 18, goals: { G: 32, P: 33 } },
  { size: [8, 8], colours: 6, moves: 20, goals: { B: 20, P: 20 } },
  { size: [6, 7], colours: 5, moves: 15, goals: { R: 21, Y: 22 }, dealt: { multiplier: 3 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { R: 21, G: 21, B: 22 } },
  { size: [7, 7], colours: 5, moves: 18, goals: { R: 25, Y: 26 }, dealt: { frozen: 5 } },
  { size: [8, 7], colours: 5, moves: 18, goals: { R: 40 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { G: 18, B: 18, Y: 19 }, dealt: { frozen: 6 } },
  { size: [7, 8], colours: 5, moves: 20, goals: { G: 39, P: 39 } },
  {
    size: [9, 9],
    colours: 6,
    moves: 25,
    goals: { R: 25, G: 25, B: 26, O: 26 },
    dealt: { frozen: 8, multiplier: 3 },
  },
  { size: [7, 7], colours: 5, moves: 16, goals: { G: 31, P: 32 }, dealt: { wildcard: 3 } },
  { size: [8, 8], colours: 6, moves: 20, goals: { R: 21, P: 21 } },
  { size: [6, 8], colours: 5, moves: 16, goals: { Y: 33 } },
  { size: [8, 9], colours: 6, moves: 24, goals: { B: 24, Y: 24, P: 25 }, dealt: { frozen: 10 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { R: 26, P: 27 } },
  { size: [9, 7], colours: 5, moves: 18, goals: { R: 46, G: 47, B: 47, Y: 47 } },
  { size: [7, 7], colours: 5, moves: 14, goals: { B: 30, P: 30 }, dealt: { wildcard: 2, multiplier: 3 } },
  { size: [9, 8], colours: 6, moves: 24, goals: { R: 24, G: 24, O: 25 }, dealt: { frozen: 12 } },
  { size: [8, 8], colours: 6, moves: 20, goals: { G: 30 } },
  {
    size: [9, 9],
    colours: 6,
    moves: 26,
    goals: { R: 33, G: 33, Y: 33, P: 33, O: 33 },
    dealt: { frozen: 10, wildcard: 3 },
  },
  { size: [7, 7], colours: 5, moves: 18, goals: { G: 36, Y: 36 }, dealt: { bomb: 1 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { B: 28, P: 28 } },
  { size: [8, 7], colours: 5, moves: 18, goals: { R: 41, G: 42, B: 42 }, dealt: { bomb: 1 } },
  { size: [7, 9], colours: 5, moves: 20, goals: { B: 68 } },
  { size: [8, 8], colours: 6, moves: 24, goals: { B: 24, Y: 25, P: 25 }, dealt: { frozen: 8 } },
  { size: [6, 6], colours: 5, moves: 15, goals: { B: 23, P: 24 } },
  { size: [9, 8], colours: 6, moves: 24, goals: { G: 33, B: 33, Y: 33, P: 34 }, dealt: { multiplier: 6 } },
  { size: [8, 8], colours: 6, moves: 22, goals: { Y: 28, O: 29 } },
  { size: [7, 8], colours: 5, moves: 18, goals: { R: 46, G: 46, B: 47, Y: 47, P: 47 }, dealt: { bomb: 2 } },
  {
    size: [9, 9],
    colours: 6,
    moves: 28,
    goals: { G: 35, B: 36, Y: 36, P: 36 },
    dealt: { frozen: 12, wildcard: 2 },
  },
  { size: [8, 8], colours: 6, moves: 22, goals: { R: 28, P: 28, O: 28 } },
  { size: [7, 7], colours: 5, moves: 16, goals: { R: 31, B: 31 }, dealt: { bomb: 1, frozen: 4 } },
  { size: [9, 9], colours: 6, moves: 26, goals: { B: 40, Y: 41, P: 41, O: 41 } },
  { size: [8, 9], colours: 6, moves: 24, goals: { P: 47 }, dealt: { multiplier: 8 } },
  { size: [8, 6], colours: 5, moves: 18, goals: { G: 40, B: 40, Y: 40 } },
  {
    size: [9, 8],
    colours: 6,
    moves: 25,
    goals: { R: 29, G: 29, Y: 29, P: 29, O: 30 },
    dealt: { frozen: 14 },
  },
  { size: [8, 8], colours: 6, moves: 20, goals: { G: 28, O: 29 } },
  {
    size: [7, 9],
    colours: 5,
    moves: 18,
    goals: { R: 68, G: 68, Y: 68, P: 68 },
    dealt: { bomb: 2, wildcard: 2 },
  },
  { size: [9, 9], colours: 6, moves: 28, goals: { Y: 49, P: 49, O: 50 } },
  {
    size: [9, 9],
    colours: 6,
    moves: 30,
    goals: { R: 45, G: 45, B: 45, Y: 45, P: 45, O: 45 },
    dealt: { frozen: 10, multiplier: 4, wildcard: 2, bomb: 1 },
  },
];
