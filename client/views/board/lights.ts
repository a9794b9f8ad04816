import type * as Phaser from 'phaser';
import { type Hue, sparkle } from '../../art/paint.ts';
import { addBitmap } from './sprites.ts';

const SIZE = 128;
const MIDDLE = SIZE / 2;

type Pen = CanvasRenderingContext2D;

function fade(pen: Pen, gradient: CanvasGradient, stops: [number, string][]): void {
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, SIZE, SIZE);
}

function radial(pen: Pen): CanvasGradient {
  return pen.createRadialGradient(MIDDLE, MIDDLE, 0, MIDDLE, MIDDLE, MIDDLE);
}

const PAINTERS = {
  glow(pen: Pen, { light, base }: Hue): void {
    fade(pen, radial(pen), [
      [0, '#fff'],
      [0.25, `${light}e0`],
      [0.55, `${base}70`],
      [1, `${base}00`],
    ]);
  },
  ring(pen: Pen, { light, base }: Hue): void {
    fade(pen, radial(pen), [
      [0.5, `${base}00`],
      [0.8, `${base}90`],
      [0.88, light],
      [0.91, '#fff'],
      [1, `${base}00`],
    ]);
  },
  beam(pen: Pen, { light, base }: Hue): void {
    const across = pen.createLinearGradient(0, 0, 0, SIZE);
    fade(pen, across, [
      [0, `${base}00`],
      [0.3, `${base}b0`],
      [0.42, light],
      [0.5, '#fff'],
      [0.58, light],
      [0.7, `${base}b0`],
      [1, `${base}00`],
    ]);
  },
  spark(pen: Pen, { light, base }: Hue): void {
    fade(pen, radial(pen), [
      [0, base],
      [0.7, `${base}00`],
    ]);
    pen.fillStyle = light;
    pen.fill(new Path2D(sparkle(MIDDLE, MIDDLE, MIDDLE)));
  },
  shard(pen: Pen, { light, base }: Hue): void {
    pen.fillStyle = base;
    pen.fill(new Path2D('M64 4L108 84L40 124L24 60Z'));
    pen.fillStyle = light;
    pen.fill(new Path2D('M64 4L60 76L40 124L24 60Z'));
  },
};

export type Light = keyof typeof PAINTERS;

/** The key of an effect's texture, painted on first use. The canvas renderer cannot tint, so each hue has its own. */
export function lightTexture(scene: Phaser.Scene, light: Light, hue: Hue): string {
  const key = light + hue.base;
  if (!scene.textures.exists(key)) {
    const bitmap = document.createElement('canvas');
    bitmap.width = bitmap.height = SIZE;
    PAINTERS[light](bitmap.getContext('2d')!, hue);
    addBitmap(scene, key, bitmap);
  }
  return key;
}
