import type * as Phaser from 'phaser';
import type { Hue } from '../../art/paint.ts';
import { addBitmap, paintBitmap } from '../bitmaps.ts';
import { DEPTH, type Point } from './geometry.ts';
import { arch, easeOut, type Timeline } from './timeline.ts';

/** One size, scaled as it is painted, since the first use of each size of a font is slow. */
const FONT_PIXELS = 100;
const FONT = `900 ${FONT_PIXELS}px ui-rounded, system-ui, sans-serif`;
const OUTLINE = 22;
const BOX_HEIGHT = 150;

/** Words that pop up, rise and fade. Each is painted at the size that it has on the screen. */
export class Labels {
  private readonly ruler = document.createElement('canvas').getContext('2d')!;
  private readonly shown = new Set<Phaser.GameObjects.Image>();
  private painted = 0;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly timeline: Timeline,
  ) {
    // Loads the font before the middle of a move needs it.
    this.ruler.font = FONT;
    this.ruler.strokeText('+0123456789', 0, 0);
  }

  clear(): void {
    for (const label of this.shown) this.remove(label);
  }

  /** `height` is in cells. The words are kept inside the board. */
  show(text: string, at: Point, height: number, duration: number, hue: Hue, still: boolean): void {
    const { displayWidth, zoomX } = this.scene.cameras.main;
    const boxWidth = this.ruler.measureText(text).width + 2 * OUTLINE;
    const scale = Math.min(height / FONT_PIXELS, (0.94 * displayWidth) / boxWidth);
    const key = `label ${this.painted++}`;
    addBitmap(this.scene, key, paintWords(text, hue, boxWidth, scale * zoomX));
    const label = this.scene.add.image(0, 0, key).setDepth(DEPTH.label).setAlpha(0);
    this.shown.add(label);

    const margin = (boxWidth * scale) / 2;
    const x = Math.max(margin, Math.min(displayWidth - margin, at.x));
    const y = Math.max(at.y, height / 2 + 0.5);
    const draw = (progress: number): void => {
      const entry = Math.min(1, progress * 6);
      label.setAlpha(Math.min(entry * 2, 1, (1 - progress) * 5));
      label.setPosition(x, still ? y : y - 0.45 * progress);
      label.setScale((still ? 1 : easeOut(entry) + 0.25 * arch(entry)) / zoomX);
    };
    this.timeline.tween(0, duration, draw, () => this.remove(label));
  }

  private remove(label: Phaser.GameObjects.Image): void {
    const { key } = label.texture;
    this.shown.delete(label);
    label.destroy();
    this.scene.textures.remove(key);
  }
}

function paintWords(text: string, hue: Hue, boxWidth: number, scale: number): HTMLCanvasElement {
  return paintBitmap(Math.ceil(boxWidth * scale), Math.ceil(BOX_HEIGHT * scale), (pen) => {
    const baseline = 0.7 * BOX_HEIGHT;
    pen.scale(scale, scale);
    pen.font = FONT;
    pen.lineJoin = 'round';
    pen.lineWidth = OUTLINE;
    pen.strokeStyle = '#1c0e38';
    for (const drop of [7, 0]) pen.strokeText(text, OUTLINE, baseline + drop);
    const paint = pen.createLinearGradient(0, baseline - 0.7 * FONT_PIXELS, 0, baseline);
    ['#fff', hue.light, hue.base].forEach((colour, stop) => paint.addColorStop(stop / 2, colour));
    pen.fillStyle = paint;
    pen.fillText(text, OUTLINE, baseline);
  });
}
