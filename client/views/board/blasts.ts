import { type Blast, blastCells, type BlastKind } from '../../../shared/match3/blasts.ts';
import type { Board, Cell } from '../../../shared/match3/board.ts';
import { colourOf, COLOURS } from '../../../shared/match3/tiles.ts';
import { GOLD, type Hue } from '../../art/paint.ts';
import { hueOf, type Skin } from '../../art/tiles.ts';
import type { Sound } from '../../sound/sounds.ts';
import type { Effects } from './effects.ts';
import { centreOf, distance } from './geometry.ts';

/** How long a blast takes to reach its farthest cell, in milliseconds. */
export const FLIGHT = 150;
const CROWD = 6;
const SOUNDS: Record<BlastKind, Sound> = {
  row: 'whirl',
  column: 'whirl',
  threeRows: 'whirl',
  threeColumns: 'whirl',
  burst: 'lantern',
  bigBurst: 'lantern',
  colour: 'rainbow',
  everything: 'rainbow',
};

/** When a blast reaches each of its cells, in milliseconds from its start. */
export function arrivals(board: Board, blast: Blast): [Cell, number][] {
  const cells = [blast.cell, ...blastCells(board, blast)];
  const distances = cells.map((cell) => distance(centreOf(cell), centreOf(blast.cell)));
  const farthest = Math.max(1, ...distances);
  return cells.map((cell, index) => [cell, (FLIGHT * distances[index]) / farthest]);
}

/** `together` is the number of blasts in the step. Many at once are drawn thinner, to avoid a full-board flash. */
export function showBlast(effects: Effects, board: Board, blast: Blast, skin: Skin, together: number): void {
  const crowded = together > CROWD;
  const width = crowded ? 0.3 : 0.8;
  effects.play(SOUNDS[blast.kind]);
  const at = centreOf(blast.cell);
  const hue = hueOf(blast.kind === 'colour' ? blast.colour : colourOf(board.tiles[blast.cell]), skin);
  const row = (y: number): void => {
    for (const x of [0, board.columns]) effects.beam({ x: at.x, y }, { x, y }, hue, width, FLIGHT, 'swirl');
  };
  const column = (x: number): void => {
    for (const y of [0, board.rows]) effects.beam({ x, y: at.y }, { x, y }, hue, width, FLIGHT, 'swirl');
  };
  const burst = (size: number, ring: Hue): void => {
    if (!crowded) effects.swell('glow', at, hue, 0.8 * size, 340);
    effects.swell('rays', at, hue, 1.2 * size, 420, 0.05);
    if (!crowded) effects.swell('ring', at, ring, size * 1.15, 400);
    effects.scatter('spark', at, GOLD, size * 3, size * 0.6);
  };

  switch (blast.kind) {
    case 'row':
      row(at.y);
      return effects.swell('swirl', at, hue, 1.8, 360, 0.7);
    case 'column':
      column(at.x);
      return effects.swell('swirl', at, hue, 1.8, 360, 0.7);
    case 'threeRows':
      for (const side of [-1, 0, 1]) row(at.y + side);
      return burst(3, GOLD);
    case 'threeColumns':
      for (const side of [-1, 0, 1]) column(at.x + side);
      return burst(3, GOLD);
    case 'burst':
      effects.shake(0.05);
      return burst(3, hue);
    case 'bigBurst':
      effects.swell('ring', at, hue, 4, 520);
      return burst(5, GOLD);
    case 'colour':
      for (const [cell, flight] of arrivals(board, blast)) {
        if (flight > 0) effects.beam(at, centreOf(cell), hue, 0.2, flight);
      }
      return effects.swell('ring', at, hue, 2.4, 400);
    case 'everything':
      // Draw thin spokes in every colour, because lighting the whole board at once would be a flash.
      for (let spoke = 0; spoke < 2 * COLOURS.length; spoke++) {
        const angle = (spoke * Math.PI) / COLOURS.length;
        const to = { x: at.x + board.columns * Math.cos(angle), y: at.y + board.columns * Math.sin(angle) };
        effects.beam(at, to, hueOf(spoke % COLOURS.length, skin), 0.24, 1.6 * FLIGHT);
      }
      return effects.swell('ring', at, GOLD, board.columns, 520);
  }
}
