import { type Board, cellOf } from '../../../shared/match3/board.ts';
import { isSwap, type Move } from '../../../shared/match3/moves.ts';
import { isCombination } from '../../../shared/match3/swaps.ts';
import { colourOf, COLOURS, Kind, kindOf, type Tile } from '../../../shared/match3/tiles.ts';
import { GOLD, type Hue } from '../../art/paint.ts';
import { hueOf } from '../../art/tiles.ts';
import { callOut } from './cheers.ts';
import type { Effects } from './effects.ts';
import { centreOf, type Point } from './geometry.ts';

const SPECTRUM = [0, 5, 3, 1, 2, 4].map((colour) => hueOf(colour, 'festival'));
const FAMILIES: Partial<Record<Kind, string>> = {
  [Kind.whirlH]: 'whirl',
  [Kind.whirlV]: 'whirl',
  [Kind.lantern]: 'lantern',
  [Kind.rainbow]: 'rainbow',
  [Kind.wildcard]: 'wildcard',
};

interface Signature {
  words?: string;
  shake: number;
  draw(effects: Effects, at: Point, hue: Hue, board: Board): void;
}

/** The extra effects of each combination. A key is the two tiles' families, in alphabetical order. */
const SIGNATURES: Record<string, Signature> = {
  'whirl whirl': {
    words: 'Crosswind!',
    shake: 0.06,
    draw: (effects, at, hue) => effects.swell('swirl', at, hue, 4, 560, 1),
  },
  'lantern whirl': {
    words: 'Firestorm!',
    shake: 0.1,
    draw(effects, at, hue) {
      effects.swell('swirl', at, GOLD, 5, 600, -1);
      effects.scatter('shard', at, hue, 14, 3.5);
    },
  },
  'lantern lantern': {
    words: 'Sunburst!',
    shake: 0.15,
    draw: (effects, at) => effects.swell('rays', at, GOLD, 7.5, 680, -0.12),
  },
  'plain rainbow': {
    shake: 0,
    draw: (effects, at, hue) => effects.swell('rays', at, hue, 3, 500, 0.2),
  },
  'rainbow whirl': {
    words: 'Whirlwind!',
    shake: 0.08,
    draw: (effects, at) =>
      SPECTRUM.slice(0, 3).forEach((hue, arm) =>
        effects.swell('swirl', at, hue, 2.5 + arm, 620, 1 + arm / 3),
      ),
  },
  'lantern rainbow': {
    words: 'Lantern parade!',
    shake: 0.12,
    draw(effects, _at, hue, { rows, columns }) {
      for (let x = 1; x < columns; x += 2) effects.firework(300 + 45 * x, { x, y: rows / 4 }, hue, 2.2);
    },
  },
  'rainbow wildcard': {
    words: 'Foxfire!',
    shake: 0.04,
    draw: (effects, at) =>
      SPECTRUM.forEach((hue, index) => effects.firework(40 * index, around(at, index, 1.3), hue, 1.5)),
  },
  'rainbow rainbow': {
    words: 'Grand finale!',
    shake: 0.18,
    draw(effects, _at, _hue, { rows, columns }) {
      const middle = { x: columns / 2, y: rows / 2 };
      SPECTRUM.forEach((hue, index) =>
        effects.firework(280 + 55 * index, around(middle, index, rows / 3), hue, 3),
      );
    },
  },
};

/** Shows the combination's effects, if the move is a combination. */
export function showCombination(effects: Effects, board: Board, move: Move): void {
  if (!isSwap(move)) return;
  const [a, b] = [move.from, move.to].map((end) => board.tiles[cellOf(end)]);
  if (!isCombination(a, b)) return;
  const signature = SIGNATURES[[a, b].map(familyOf).sort().join(' ')];
  const at = centreOf(cellOf(move.to));
  signature.draw(effects, at, hueOf(Math.max(colourOf(a), colourOf(b)), 'festival'), board);
  effects.shake(signature.shake);
  const { words } = signature;
  if (!words) return;
  effects.timeline.after(120, () => {
    effects.play('combination');
    callOut(effects, board, words, at, 900);
  });
}

function familyOf(tile: Tile): string {
  return FAMILIES[kindOf(tile)] ?? 'plain';
}

/** One of six points on a circle. */
function around({ x, y }: Point, index: number, radius: number): Point {
  const angle = (2 * Math.PI * index) / COLOURS.length;
  return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
}
