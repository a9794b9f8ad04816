import { sum } from '../../../shared/game/sum.ts';
import type { Board } from '../../../shared/match3/board.ts';
import { PACE } from '../../../shared/match3/pacing.ts';
import type { VisibleStep } from '../../../shared/match3/steps.ts';
import { colourOf } from '../../../shared/match3/tiles.ts';
import { GOLD } from '../../art/paint.ts';
import { hueOf, type Skin } from '../../art/tiles.ts';
import type { Effects } from './effects.ts';
import { centreOf, type Point } from './geometry.ts';

/** The praise for each step of a cascade, starting at the third step. */
const CALL_OUTS = ['Bright!', 'Glowing!', 'Radiant!', 'Dazzling!', 'Lanternfall!'];

/** Shows a step's score, and praises a long cascade. `number` counts from 1. */
export function cheer(effects: Effects, board: Board, step: VisibleStep, number: number, skin: Skin): void {
  const { removed, score } = step;
  if (score === 0) return;
  const mean = (axis: keyof Point): number =>
    sum(removed.map((cell) => centreOf(cell)[axis])) / removed.length;
  const at = { x: mean('x'), y: mean('y') };
  const size = Math.min(1, 0.58 + score / 1500);
  // Clash keeps no score.
  if (skin !== 'clash')
    effects.label(`+${score}`, at, size, 600, hueOf(colourOf(board.tiles[removed[0]]), skin));
  if (number < 3) return;
  callOut(effects, board, CALL_OUTS[Math.min(number - 3, CALL_OUTS.length - 1)], at, PACE.step + 60);
}

/** Shows large text in the half of the board that does not contain `action`. */
export function callOut(effects: Effects, board: Board, words: string, action: Point, ms: number): void {
  const at = { x: board.columns / 2, y: board.rows * (action.y < board.rows / 2 ? 0.78 : 0.24) };
  effects.label(words, at, 1.05, ms);
  for (const side of [-2, 2]) effects.scatter('spark', { x: at.x + side, y: at.y }, GOLD, 6, 1.3);
}
