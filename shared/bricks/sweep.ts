import type { Ball } from './ball.ts';
import { BALL_RADIUS, BRICK, clamp, COLUMNS, FIELD_SIZE, leftOf, PADDLE, ROWS, topOf } from './geometry.ts';
import type { Bricks } from './layout.ts';

/** Values of `Sweep.met` other than a brick's cell. */
export const NOTHING = -1;
export const WALL = -2;
export const THE_PADDLE = -3;

/** How far floating-point error can leave a ball inside a surface that it touches. */
const SKIN = 1e-7;

/** Swept collision detection: finds the first object that a ball hits along a straight path, at any speed. */
export class Sweep {
  /** What the ball hits: a brick's cell, or one of the constants above. */
  met = NOTHING;
  /** The unit normal of the surface that the ball hits. */
  nx = 0;
  ny = 0;
  private readonly ball: Ball;
  /** The seconds until the earliest collision found so far. It starts as the length of time to search. */
  time: number;

  constructor(ball: Ball, time: number) {
    this.ball = ball;
    this.time = time;
  }

  walls(): void {
    const { x, y, vx, vy } = this.ball;
    if (vx < 0) this.offer(WALL, (BALL_RADIUS - x) / vx, 1, 0);
    if (vx > 0) this.offer(WALL, (FIELD_SIZE - BALL_RADIUS - x) / vx, -1, 0);
    if (vy < 0) this.offer(WALL, (BALL_RADIUS - y) / vy, 0, 1);
  }

  paddle(centre: number, width: number): void {
    const { y, vy } = this.ball;
    if (vy > 0 && y + vy * this.time + BALL_RADIUS >= PADDLE.top)
      this.box(THE_PADDLE, centre - width / 2, PADDLE.top, width, PADDLE.height);
  }

  /** Tests only the few cells near the ball's path. */
  bricks(bricks: Bricks): void {
    const { x, y, vx, vy } = this.ball;
    const endY = y + vy * this.time;
    const firstRow = Math.max(rowAt(Math.min(y, endY) - BALL_RADIUS - SKIN), 0);
    const lastRow = Math.min(rowAt(Math.max(y, endY) + BALL_RADIUS), ROWS - 1);
    if (firstRow > lastRow) return;
    const endX = x + vx * this.time;
    const firstColumn = columnAt(Math.min(x, endX) - BALL_RADIUS - SKIN);
    const lastColumn = columnAt(Math.max(x, endX) + BALL_RADIUS);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let cell = row * COLUMNS + firstColumn; cell <= row * COLUMNS + lastColumn; cell++) {
        if (bricks[cell] !== 0) this.box(cell, leftOf(cell), topOf(cell), BRICK.width, BRICK.height);
      }
    }
  }

  private box(thing: number, left: number, top: number, width: number, height: number): void {
    const { x, y, vx, vy } = this.ball;
    const right = left + width;
    const bottom = top + height;

    const gapY = (vy > 0 ? top - y : y - bottom) - BALL_RADIUS;
    if (vy !== 0 && gapY > -SKIN) {
      const time = gapY / Math.abs(vy);
      const atX = x + vx * time;
      if (atX >= left && atX <= right) return this.offer(thing, time, 0, -Math.sign(vy));
    }
    const gapX = (vx > 0 ? left - x : x - right) - BALL_RADIUS;
    if (vx !== 0 && gapX > -SKIN) {
      const time = gapX / Math.abs(vx);
      const atY = y + vy * time;
      if (atY >= top && atY <= bottom) return this.offer(thing, time, -Math.sign(vx), 0);
    }
    this.corner(thing, x - left, y - top);
    this.corner(thing, x - right, y - top);
    this.corner(thing, x - left, y - bottom);
    this.corner(thing, x - right, y - bottom);
  }

  /** `dx` and `dy` are the ball's offset from the corner. */
  private corner(thing: number, dx: number, dy: number): void {
    const { vx, vy } = this.ball;
    const closing = -(dx * vx + dy * vy);
    if (closing <= SKIN) return;
    const speedSquared = vx * vx + vy * vy;
    const discriminant = closing * closing - speedSquared * (dx * dx + dy * dy - BALL_RADIUS * BALL_RADIUS);
    if (discriminant <= 0) return;
    const time = Math.max((closing - Math.sqrt(discriminant)) / speedSquared, 0);
    const nx = dx + vx * time;
    const ny = dy + vy * time;
    const length = Math.sqrt(nx * nx + ny * ny);
    this.offer(thing, time, nx / length, ny / length);
  }

  /** Keeps the earliest collision. A tie keeps the first one found, so hitting two bricks at once gives one bounce. */
  private offer(thing: number, time: number, nx: number, ny: number): void {
    if (time > this.time || (time === this.time && this.met !== NOTHING)) return;
    this.met = thing;
    this.time = Math.max(time, 0);
    this.nx = nx;
    this.ny = ny;
  }
}

function rowAt(y: number): number {
  return Math.floor((y - BRICK.top) / BRICK.height);
}

function columnAt(x: number): number {
  return clamp(Math.floor(x / BRICK.width), 0, COLUMNS - 1);
}

export function overlaps({ x, y }: Ball, left: number, top: number, width: number, height: number): boolean {
  const dx = x - clamp(x, left, left + width);
  const dy = y - clamp(y, top, top + height);
  return dx * dx + dy * dy < BALL_RADIUS * BALL_RADIUS - SKIN;
}
