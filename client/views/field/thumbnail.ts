import { BALL_RADIUS, BRICK, FIELD_SIZE, leftOf, PADDLE, topOf } from '../../../shared/bricks/geometry.ts';
import type { Rules } from '../../../shared/bricks/rules.ts';
import { cellsToHarden } from '../../../shared/bricks/run.ts';
import type { BricksSeat } from '../../../shared/modes/bricks-common.ts';
import { brickHue, FROST, JADE } from '../../art/bricks.ts';
import { GOLD } from '../../art/paint.ts';
import { Follower, type Pose } from './motion.ts';

/** A small, live picture of a rival's field. CSS must set the canvas's size. */
export class FieldThumbnail {
  private readonly follower: Follower;
  private speed = 1;
  private frame: number | undefined;
  private drawnAt = 0;
  private readonly canvas: HTMLCanvasElement;

  constructor(canvas: HTMLCanvasElement, rules: Rules, first: BricksSeat) {
    this.canvas = canvas;
    this.follower = new Follower(rules, first);
  }

  show(seat: BricksSeat, speed: number): void {
    this.follower.see(seat);
    this.speed = speed;
    if (this.frame !== undefined) return;
    this.drawnAt = performance.now();
    this.frame = requestAnimationFrame(() => this.update());
  }

  destroy(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
  }

  private update(): void {
    const now = performance.now();
    this.draw(this.follower.advance((now - this.drawnAt) * this.speed));
    this.drawnAt = now;
    this.frame = this.follower.moving ? requestAnimationFrame(() => this.update()) : undefined;
  }

  private draw({ run, ball, paddle, width }: Pose): void {
    const { canvas } = this;
    const size = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== size) canvas.width = canvas.height = size;
    const pen = canvas.getContext('2d')!;
    pen.setTransform(size / FIELD_SIZE, 0, 0, size / FIELD_SIZE, 0, 0);
    pen.clearRect(0, 0, FIELD_SIZE, FIELD_SIZE);

    const threatened = run.incoming.length > 0 ? cellsToHarden(run.bricks, run.incoming[0].bricks) : [];
    run.bricks.forEach((brick, cell) => {
      if (brick === 0) return;
      pen.fillStyle = threatened.includes(cell) ? FROST.light : brickHue(brick).base;
      pen.fillRect(leftOf(cell) + 2, topOf(cell) + 2, BRICK.width - 4, BRICK.height - 4);
    });
    // The paddle and the ball are enlarged, so that they are visible in a thumbnail.
    pen.fillStyle = (run.powerTicks > 0 ? JADE : GOLD).base;
    pen.fillRect(paddle - width / 2, PADDLE.top, width, 2 * PADDLE.height);
    pen.fillStyle = '#fff';
    pen.beginPath();
    pen.arc(ball.x, ball.y - BALL_RADIUS, 2 * BALL_RADIUS, 0, 2 * Math.PI);
    pen.fill();
  }
}
