import {
  type Colour,
  colourOf,
  counterOf,
  Kind,
  kindOf,
  RAINBOW,
  type Tile,
  WILDCARD,
} from '../../shared/match3/tiles.ts';
import { CLASH } from './clash.ts';
import { FESTIVAL } from './festival.ts';
import { type Figure, GOLD, gradient, type Hue, placed } from './paint.ts';
import { bomb, frozen, lantern, multiplier, rainbow, whirl, wildcard } from './specials.ts';

export type Skin = 'festival' | 'clash';

const FIGURES: Record<Skin, readonly Figure[]> = { festival: FESTIVAL, clash: CLASH };

/** All tiles use the same gradient ids, so each must be shown as a separate image and never inlined in a page. */
function tileSvg(tile: Tile, skin: Skin): string {
  const gradients = gradient('gold', GOLD) + gradient('body', hueOf(colourOf(tile), skin));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round">${gradients}${draw(tile, skin)}</svg>`;
}

export function tileUrl(tile: Tile, skin: Skin): string {
  return `data:image/svg+xml,${encodeURIComponent(tileSvg(tile, skin))}`;
}

export function tileName(tile: Tile, skin: Skin): string {
  if (tile === RAINBOW) return 'rainbow';
  if (tile === WILDCARD) return 'wildcard';
  const { name } = FIGURES[skin][colourOf(tile)];
  const counted = (unit: string): string => `${counterOf(tile)} ${unit}${counterOf(tile) === 1 ? '' : 's'}`;
  switch (kindOf(tile)) {
    case Kind.whirlH:
      return `${name} whirl, clears its row`;
    case Kind.whirlV:
      return `${name} whirl, clears its column`;
    case Kind.lantern:
      return `${name} lantern`;
    case Kind.multiplier:
      return `${name} multiplier`;
    case Kind.frozen:
      return `frozen ${name}, ${counted('layer')}`;
    case Kind.bomb:
      return `${name} bomb, ${counted('move')} left`;
    default:
      return name;
  }
}

/** The hue of a tile colour. `NO_COLOUR` gives gold. */
export function hueOf(colour: Colour, skin: Skin): Hue {
  return FIGURES[skin][colour]?.hue ?? GOLD;
}

function draw(tile: Tile, skin: Skin): string {
  if (tile === RAINBOW) return rainbow();
  if (tile === WILDCARD) return wildcard();
  const figure = FIGURES[skin][colourOf(tile)];
  switch (kindOf(tile)) {
    case Kind.whirlH:
      return whirl(figure, 0);
    case Kind.whirlV:
      return whirl(figure, 90);
    case Kind.lantern:
      return lantern(figure);
    case Kind.multiplier:
      return multiplier(figure);
    case Kind.frozen:
      return frozen(figure, counterOf(tile));
    case Kind.bomb:
      return bomb(figure, counterOf(tile));
    default:
      return placed(0.94, figure.markup);
  }
}
