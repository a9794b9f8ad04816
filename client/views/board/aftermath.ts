import { type Board, cellsOf } from '../../../shared/match3/board.ts';
import { counterOf, Kind, kindOf } from '../../../shared/match3/tiles.ts';
import type { Hue } from '../../art/paint.ts';
import type { Effects } from './effects.ts';
import { centreOf } from './geometry.ts';

export const ICE: Hue = { light: '#ffffff', base: '#9fdfff', dark: '#62b8f0', outline: '#1d5c9e' };
const FIRE: Hue = { light: '#ffd58a', base: '#ff5426', dark: '#a51b0b', outline: '#4d0416' };

/** Shows effects for changes that are not in a move's steps: new ice, and bombs that counted down or exploded. */
export function showAftermath(effects: Effects, before: Board, after: Board): void {
  for (const cell of cellsOf(after)) {
    const [tile, at] = [after.tiles[cell], centreOf(cell)];
    if (tile === before.tiles[cell]) continue;
    if (kindOf(tile) === Kind.frozen) {
      effects.swell('ring', at, ICE, 1.9, 450);
      effects.scatter('shard', at, ICE, 5, 0.8);
      effects.play('crack');
    } else if (kindOf(tile) === Kind.bomb && counterOf(tile) > 0) {
      effects.swell('ring', at, FIRE, 1.4, 350);
    } else if (kindOf(tile) === Kind.bomb) {
      effects.swell('rays', at, FIRE, 5, 800);
      effects.swell('ring', at, FIRE, 7, 700);
      effects.scatter('shard', at, FIRE, 18, 3.5);
      effects.label('Boom!', at, 1, 1100, FIRE);
      effects.shake(0.2);
      effects.play('bomb');
    }
  }
}
