import type { Rules } from '../../../shared/match3/rules.ts';
import {
  BOMB_MOVES,
  COLOURS,
  ICE_LAYERS,
  Kind,
  makeTile,
  RAINBOW,
  type Tile,
  WILDCARD,
} from '../../../shared/match3/tiles.ts';

const SPECIALS: [Kind, counter?: number][] = [
  [Kind.whirlH],
  [Kind.whirlV],
  [Kind.lantern],
  [Kind.multiplier],
  [Kind.frozen, ICE_LAYERS],
  [Kind.frozen, 1],
  [Kind.bomb, BOMB_MOVES],
];

/** The tiles that can appear in the middle of a move, and so should be painted before it. */
export function newcomers(moves: Rules['moves']): Tile[] {
  const inEveryColour = (kind: Kind, counter?: number): Tile[] =>
    COLOURS.map((_, colour) => makeTile(colour, kind, counter));
  if (moves === 'shift') return inEveryColour(Kind.plain);
  return [
    ...inEveryColour(Kind.plain),
    RAINBOW,
    WILDCARD,
    ...SPECIALS.flatMap((special) => inEveryColour(...special)),
  ];
}
