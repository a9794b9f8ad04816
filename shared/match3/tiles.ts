/**
 * A tile is 16 bits: one bit for each colour it matches (a wildcard has all six, a rainbow none), four for
 * its kind, four for its counter (ice layers or a bomb's moves), and two marks that exist only during a move.
 */
export type Tile = number;

/** An index into `COLOURS`. */
export type Colour = number;

export const COLOURS = ['R', 'G', 'B', 'Y', 'P', 'O'] as const;
export const NO_COLOUR = -1;

export const Kind = {
  plain: 0,
  whirlH: 1,
  whirlV: 2,
  lantern: 3,
  rainbow: 4,
  wildcard: 5,
  multiplier: 6,
  frozen: 7,
  bomb: 8,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

const KIND_SHIFT = 6;
const COUNTER_SHIFT = 10;

export const COLOUR_BITS = 0b111111;
export const MAX_COUNTER = 15;
export const ICE_LAYERS = 2;
export const BOMB_MOVES = 8;

/** Marks a tile that the current step has hit. */
export const HIT = 1 << 14;
/** Marks a bomb that appeared during the current move. It does not count down on that move. */
export const FRESH = 1 << 15;

export const EMPTY: Tile = 0;
export const RAINBOW: Tile = Kind.rainbow << KIND_SHIFT;
export const WILDCARD: Tile = (Kind.wildcard << KIND_SHIFT) | COLOUR_BITS;

export function makeTile(colour: Colour, kind: Kind = Kind.plain, counter = 0): Tile {
  return (1 << colour) | (kind << KIND_SHIFT) | (counter << COUNTER_SHIFT);
}

export function kindOf(tile: Tile): Kind {
  return ((tile >> KIND_SHIFT) & 0b1111) as Kind;
}

export function counterOf(tile: Tile): number {
  return (tile >> COUNTER_SHIFT) & MAX_COUNTER;
}

/** `NO_COLOUR` for a rainbow, a wildcard or an empty cell. */
export function colourOf(tile: Tile): Colour {
  const bits = tile & COLOUR_BITS;
  return bits === COLOUR_BITS ? NO_COLOUR : 31 - Math.clz32(bits);
}

export function countedDown(tile: Tile): Tile {
  return tile - (1 << COUNTER_SHIFT);
}

/** Whether the tile is a whirl or a lantern. */
export function clearsArea(tile: Tile): boolean {
  const kind = kindOf(tile);
  return kind >= Kind.whirlH && kind <= Kind.lantern;
}

/** Whether three tiles in a line share a colour. Three wildcards do not. */
export function formRun(a: Tile, b: Tile, c: Tile): boolean {
  const shared = a & b & c & COLOUR_BITS;
  return shared !== 0 && shared !== COLOUR_BITS;
}
