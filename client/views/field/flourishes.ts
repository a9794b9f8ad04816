import { BREAKS_PER_MULTIPLIER, BRICK_POINTS, multiplierOf } from '../../../shared/bricks/combo.ts';
import type { FieldEvent } from '../../../shared/bricks/field.ts';
import { BRICK, FIELD_SIZE, leftOf, PADDLE, topOf } from '../../../shared/bricks/geometry.ts';
import type { Run } from '../../../shared/bricks/run.ts';
import { BRICK_HUES, brickHue, EMBER, FROST, JADE } from '../../art/bricks.ts';
import { GOLD } from '../../art/paint.ts';
import type { Sound } from '../../sound/sounds.ts';
import type { Effects } from '../board/effects.ts';
import type { Point } from '../board/geometry.ts';

/** `Effects` measures in cells. On a brick field, one cell is the width of a brick. */
export const CELL = BRICK.width;
export const FLOURISH_HUES = [...BRICK_HUES, GOLD, JADE, FROST, EMBER];

const SOUNDS: Record<FieldEvent['type'], Sound> = {
  wall: 'wall',
  paddle: 'paddle',
  powerup: 'power',
  lost: 'lost',
  cleared: 'cleared',
  hit: 'knock',
  break: 'brick',
  firework: 'brick',
  hardened: 'crack',
};

function at(x: number, y: number): Point {
  return { x: x / CELL, y: y / CELL };
}

/** Lights, debris and sounds for what happened in a run's last tick. */
export function flourish(effects: Effects, run: Run): void {
  for (const event of run.events) {
    effects.play(SOUNDS[event.type], run.combo >> 1);
    if ('cell' in event) flourishBrick(effects, run, event);
    else if (event.type === 'wall') effects.swell('glow', at(run.x, run.y), GOLD, 0.8, 200);
    else if (event.type === 'paddle') effects.swell('ring', at(run.x, PADDLE.top), GOLD, 1, 260);
    else if (event.type === 'powerup') effects.swell('ring', at(run.paddle, PADDLE.top), JADE, 3.2, 420);
    else if (event.type === 'lost') {
      effects.beam(at(0, FIELD_SIZE), at(FIELD_SIZE, FIELD_SIZE), EMBER, 1.4, 200);
      effects.label('Ball lost', at(FIELD_SIZE / 2, 570), 0.6, 1100, EMBER);
      effects.shake(0.12);
    } else celebrate(effects);
  }
}

function flourishBrick(effects: Effects, { combo }: Run, event: Extract<FieldEvent, { cell: number }>): void {
  const centre = at(leftOf(event.cell) + BRICK.width / 2, topOf(event.cell) + BRICK.height / 2);
  const hue = brickHue(event.brick);
  if (event.type === 'hardened') return effects.swell('ring', centre, FROST, 1.8, 500);
  effects.swell('glow', centre, hue, event.type === 'hit' ? 1.3 : 2, 280);
  if (event.type === 'hit') return effects.scatter('spark', centre, hue, 3, 0.5);
  effects.scatter('shard', centre, hue, 8, 1.1);
  if (event.type === 'firework') {
    effects.beam({ x: centre.x, y: FIELD_SIZE / CELL }, centre, hue, 0.12, 90);
    effects.scatter('spark', centre, GOLD, 12, 1.7);
  } else if (combo % BREAKS_PER_MULTIPLIER === 0 && multiplierOf(combo) > multiplierOf(combo - 1)) {
    effects.label(`×${multiplierOf(combo)}`, centre, 1, 900, BRICK_HUES[multiplierOf(combo) - 1]);
  } else effects.label(`+${BRICK_POINTS * multiplierOf(combo)}`, centre, 0.42, 520, hue);
}

function celebrate(effects: Effects): void {
  effects.label('Cleared!', at(FIELD_SIZE / 2, 580), 0.9, 1200);
  [140, 580, 300, 440].forEach((x, index) =>
    effects.firework(130 * index, at(x, 120 + 50 * index), BRICK_HUES[index], 3.5),
  );
}
