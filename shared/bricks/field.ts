import { TICKS_PER_SECOND } from '../game/ticks.ts';
import { type Ball, launch, nudge, reflect, regulate, speedOf, WIDEST_ANGLE } from './ball.ts';
import { type Combo, countBreak, decayCombo, dropCombo } from './combo.ts';
import { BALL_RADIUS, clamp, FIELD_SIZE, PADDLE, RESTING_Y } from './geometry.ts';
import { breakableCells, type Bricks, hitPointsOf, POWERED, UNBREAKABLE } from './layout.ts';
import { decayPower, movePaddle, type Paddle, POWER_TICKS, widthOf } from './paddle.ts';
import { NOTHING, overlaps, Sweep, THE_PADDLE, WALL } from './sweep.ts';

/** `brick` is the cell's byte before the event. Only a `Run` produces `firework` and `hardened` events. */
export type FieldEvent =
  | { type: 'wall' | 'paddle' | 'powerup' | 'lost' | 'cleared' }
  | { type: 'hit' | 'break' | 'firework' | 'hardened'; cell: number; brick: number };

/** The physical state of a brick game: one ball, one paddle and one layout of bricks. */
export interface Field extends Ball, Paddle, Combo {
  bricks: Bricks;
  /** How many breakable bricks remain. */
  left: number;
  /** Ticks since the ball last hit the paddle or a breakable brick. */
  idleTicks: number;
  /** What happened in the last tick. */
  events: FieldEvent[];
}

const IDLE_LIMIT = 600;
/** More collisions than a ball can have in the 14 pixels that it moves in a tick. A stuck ball stops at this limit. */
const MOST_CONTACTS = 8;

export function makeField(bricks: Bricks, { x, y, vx, vy }: Ball, paddle: number): Field {
  const timers = { powerTicks: 0, growth: 0, combo: 0, comboTicks: 0, idleTicks: 0 };
  return {
    x,
    y,
    vx,
    vy,
    paddle,
    ...timers,
    score: 0,
    bricks,
    left: breakableCells(bricks).length,
    events: [],
  };
}

/** Plays one tick: updates the timers, moves the paddle, limits the ball's speed, and then moves the ball. */
export function stepField(field: Field, target: number): void {
  stepWithoutBall(field, target);
  regulate(field);
  if (++field.idleTicks > IDLE_LIMIT) {
    nudge(field);
    field.idleTicks = 0;
  }
  clearPaddle(field);
  fly(field);
  if (isLost(field)) {
    dropCombo(field);
    field.events.push({ type: 'lost' });
  }
}

export function stepWithoutBall(field: Field, target: number): void {
  if (field.events.length > 0) field.events = [];
  decayCombo(field);
  decayPower(field);
  movePaddle(field, target);
}

export function isLost({ y }: Ball): boolean {
  return y - BALL_RADIUS > FIELD_SIZE;
}

export function removeBrick(field: Field, cell: number): void {
  field.bricks[cell] = 0;
  if (--field.left === 0) field.events.push({ type: 'cleared' });
}

/**
 * Separates a ball that overlaps the paddle, as when the paddle moves or grows into it. The ball is put on top, unless
 * it has already fallen past the paddle's middle.
 */
function clearPaddle(field: Field): void {
  if (field.y <= RESTING_Y) return;
  const width = widthOf(field);
  if (!overlaps(field, field.paddle - width / 2, PADDLE.top, width, PADDLE.height)) return;
  const past = field.vy > 0 && field.y > PADDLE.top + PADDLE.height / 2;
  field.y = past ? PADDLE.top + PADDLE.height + BALL_RADIUS : RESTING_Y;
  if (!past && field.vy > 0) bounceOffPaddle(field);
}

function fly(field: Field): void {
  let time = 1 / TICKS_PER_SECOND;
  for (let contacts = 0; contacts < MOST_CONTACTS; contacts++) {
    const sweep = new Sweep(field, time);
    sweep.walls();
    sweep.bricks(field.bricks);
    sweep.paddle(field.paddle, widthOf(field));
    field.x += field.vx * sweep.time;
    field.y += field.vy * sweep.time;
    time -= sweep.time;

    if (sweep.met === NOTHING) break;
    if (sweep.met === THE_PADDLE) bounceOffPaddle(field);
    else reflect(field, sweep.nx, sweep.ny);
    if (sweep.met === WALL) field.events.push({ type: 'wall' });
    else if (sweep.met >= 0) strike(field, sweep.met);
  }
  // A ball that bounced off the paddle's end can rebound from a wall and rise into the paddle again.
  if (field.vy < 0) clearPaddle(field);
}

function bounceOffPaddle(field: Field): void {
  const offset = clamp((field.x - field.paddle) / (widthOf(field) / 2), -1, 1);
  launch(field, WIDEST_ANGLE * offset, speedOf(field));
  field.idleTicks = 0;
  field.events.push({ type: 'paddle' });
}

function strike(field: Field, cell: number): void {
  const brick = field.bricks[cell];
  const breaks = hitPointsOf(brick) === 1;
  field.events.push({ type: breaks ? 'break' : 'hit', cell, brick });
  if (brick === UNBREAKABLE) return;
  field.idleTicks = 0;
  field.bricks[cell]--;
  if (!breaks) return;
  countBreak(field);
  if (brick > POWERED) {
    field.powerTicks = POWER_TICKS;
    field.events.push({ type: 'powerup' });
  }
  removeBrick(field, cell);
}
