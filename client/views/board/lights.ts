import type * as Phaser from 'phaser';
import { type Hue, polar, repeat, sparkle } from '../../art/paint.ts';
import { addBitmap, finishPainting, paintBitmap, type Pen } from '../bitmaps.ts';

const SIZE = 128;
const MIDDLE = SIZE / 2;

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
      [0.7, `${base}00`],
      [0.87, `${base}a0`],
      [0.92, light],
      [0.94, '#fff'],
      [1, `${base}00`],
    ]);
  },
  rays(pen: Pen, { light, base }: Hue): void {
    const at = (degrees: number, reach: number): string => polar(degrees, reach * MIDDLE, MIDDLE, MIDDLE);
    const petals = repeat(16, (ray) => {
      const [angle, reach] = [22.5 * ray, ray % 2 === 0 ? 1 : 0.72];
      return `M${at(angle, 0.18)}L${at(angle - 3.5, 0.78 * reach)} ${at(angle, reach)} ${at(angle + 3.5, 0.78 * reach)}Z`;
    });
    pen.clip(new Path2D(petals));
    fade(pen, radial(pen), [
      [0.15, `${base}30`],
      [0.55, base],
      [0.85, light],
      [1, '#fff'],
    ]);
  },
  swirl(pen: Pen, { light, base }: Hue): void {
    const at = (degrees: number, reach: number): string => polar(degrees, reach * MIDDLE, MIDDLE, MIDDLE);
    const arms = repeat(4, (arm) => {
      const angle = 90 * arm;
      return `M${at(angle, 0.1)}Q${at(angle, 1.05)} ${at(angle - 65, 0.98)}Q${at(angle - 12, 0.75)} ${at(angle, 0.1)}Z`;
    });
    pen.clip(new Path2D(arms));
    fade(pen, radial(pen), [
      [0.2, '#fff'],
      [0.55, light],
      [0.9, base],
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

/** Lights that are drawn several cells wide have more pixels, to keep their edges sharp. */
const DENSITY: Partial<Record<Light, number>> = { ring: 3, rays: 3, swirl: 2 };

/** Returns a light's texture key, and paints it on first use. The canvas renderer cannot tint, so each hue has one. */
export function lightTexture(scene: Phaser.Scene, light: Light, hue: Hue): string {
  const key = light + hue.base;
  if (!scene.textures.exists(key)) {
    const density = DENSITY[light] ?? 1;
    const bitmap = paintBitmap(SIZE * density, SIZE * density, (pen) => {
      pen.scale(density, density);
      PAINTERS[light](pen, hue);
    });
    finishPainting(bitmap);
    addBitmap(scene, key, bitmap);
  }
  return key;
}
