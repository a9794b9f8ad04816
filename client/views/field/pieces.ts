import type * as Phaser from 'phaser';
import { multiplierOf } from '../../../shared/bricks/combo.ts';
import { BALL_RADIUS, BRICK, COLUMNS, leftOf, PADDLE, ROWS, topOf } from '../../../shared/bricks/geometry.ts';
import { POWER_TICKS, powerOf } from '../../../shared/bricks/paddle.ts';
import { cellsToHarden, type Run, serveAngle } from '../../../shared/bricks/run.ts';
import { BRICK_HUES, EMBER, FROST, JADE, paintBrick, paintPaddle } from '../../art/bricks.ts';
import { GOLD, type Hue } from '../../art/paint.ts';
import { addBitmap, paintBitmap, type Pen } from '../bitmaps.ts';
import type { Effects } from '../board/effects.ts';
import { lightTexture } from '../board/lights.ts';
import type { Pose } from './motion.ts';

/** Texture pixels per field pixel. */
const DENSITY = 2;
const TRAIL_MS = 220;
/** The warning blinks fewer than three times a second, which is safe for people sensitive to flashes. */
const BLINK_TICKS = 11;

export function colourOf(css: string): number {
  return parseInt(css.slice(1), 16);
}

/** The bricks, the paddle and the ball, in field pixels. */
export class Pieces {
  private readonly bricks: Phaser.GameObjects.Image[];
  private readonly drawn = new Uint8Array(ROWS * COLUMNS);
  private readonly aura: Phaser.GameObjects.Image;
  private readonly paddle: Phaser.GameObjects.Image;
  private readonly halo: Phaser.GameObjects.Image;
  private readonly pen: Phaser.GameObjects.Graphics;
  private trail: { x: number; y: number; age: number }[] = [];
  private readonly scene: Phaser.Scene;

  constructor(scene: Phaser.Scene, layer: Phaser.GameObjects.Container) {
    this.scene = scene;
    const image = (): Phaser.GameObjects.Image => scene.add.image(0, 0, '__DEFAULT');
    this.bricks = Array.from(this.drawn, (_, cell) =>
      image()
        .setOrigin(0)
        .setPosition(leftOf(cell), topOf(cell))
        .setScale(1 / DENSITY)
        .setVisible(false),
    );
    this.aura = image().setAlpha(0.3);
    this.paddle = image().setOrigin(0.5, 0);
    this.halo = image()
      .setTexture(lightTexture(scene, 'glow', GOLD))
      .setDisplaySize(52, 52)
      .setAlpha(0.8);
    this.pen = scene.add.graphics();
    layer.add([...this.bricks, this.aura, this.paddle, this.halo, this.pen]);
  }

  draw(pose: Pose, elapsedMs: number, { calm, dim }: Effects): void {
    const { run, ball } = pose;
    this.pen.clear();
    this.drawBricks(run);
    this.drawPaddle(pose, dim);
    if (run.serveTicks > 0) this.drawAim(pose);
    if (calm || run.serveTicks > 0) this.trail = [];
    else this.drawTrail(pose, elapsedMs);
    this.halo.setPosition(ball.x, ball.y);
    this.pen.fillStyle(0xfffdf2).fillCircle(ball.x, ball.y, BALL_RADIUS);
  }

  private drawBricks({ bricks, incoming }: Run): void {
    for (const [cell, brick] of bricks.entries()) {
      if (brick === this.drawn[cell]) continue;
      this.drawn[cell] = brick;
      this.bricks[cell].setVisible(brick > 0);
      if (brick > 0)
        this.bricks[cell].setTexture(this.texture(`brick ${brick}`, BRICK, (pen) => paintBrick(pen, brick)));
    }
    if (incoming.length === 0) return;
    this.pen.lineStyle(3, colourOf(FROST.base)).fillStyle(colourOf(FROST.base), 0.3);
    for (const cell of cellsToHarden(bricks, incoming[0].bricks)) {
      const box = [leftOf(cell) + 1, topOf(cell) + 1, BRICK.width - 2, BRICK.height - 2, 7] as const;
      this.pen.fillRoundedRect(...box).strokeRoundedRect(...box);
    }
  }

  private drawPaddle({ run, paddle, width }: Pose, steady: boolean): void {
    const power = powerOf(run);
    const warns = power === 'ending' && (steady || Math.floor(run.powerTicks / BLINK_TICKS) % 2 === 0);
    const hue: Hue = power === 'none' ? GOLD : warns ? EMBER : JADE;
    const key = this.texture(`paddle ${hue.base}`, PADDLE, (pen) =>
      paintPaddle(pen, hue, PADDLE.width, PADDLE.height),
    );
    this.paddle.setTexture(key).setPosition(paddle, PADDLE.top).setDisplaySize(width, PADDLE.height);
    this.aura.setTexture(lightTexture(this.scene, 'glow', hue));
    this.aura.setPosition(paddle, PADDLE.top + PADDLE.height).setDisplaySize(2 * width, 56);
    const left = (width * run.powerTicks) / POWER_TICKS;
    this.pen
      .fillStyle(colourOf(hue.base))
      .fillRect(paddle - left / 2, PADDLE.top + PADDLE.height + 6, left, 4);
  }

  private drawAim({ run, ball }: Pose): void {
    const angle = (serveAngle(run) * Math.PI) / 180;
    for (let dot = 1; dot <= 5; dot++) {
      const reach = 8 + 18 * dot;
      this.pen.fillStyle(colourOf(GOLD.light), 0.9 - 0.14 * dot);
      this.pen.fillCircle(ball.x + reach * Math.sin(angle), ball.y - reach * Math.cos(angle), 2.5);
    }
  }

  /** Draws the ball's trail in the multiplier's colour. Points expire by time, so frame rate does not affect length. */
  private drawTrail({ run, ball }: Pose, elapsedMs: number): void {
    const hue = BRICK_HUES[multiplierOf(run.combo) - 1];
    const aged = this.trail.filter((point) => (point.age += elapsedMs) < TRAIL_MS);
    this.trail = [{ x: ball.x, y: ball.y, age: 0 }, ...aged];
    for (const [index, { x, y, age }] of aged.entries()) {
      const strength = 1 - age / TRAIL_MS;
      this.pen.lineStyle(1.7 * BALL_RADIUS * strength, colourOf(hue.base), 0.7 * strength);
      this.pen.lineBetween(this.trail[index].x, this.trail[index].y, x, y);
    }
  }

  private texture(key: string, size: { width: number; height: number }, paint: (pen: Pen) => void): string {
    if (this.scene.textures.exists(key)) return key;
    const bitmap = paintBitmap(size.width * DENSITY, size.height * DENSITY, (pen) => {
      pen.scale(DENSITY, DENSITY);
      paint(pen);
    });
    addBitmap(this.scene, key, bitmap);
    return key;
  }
}
