import type * as Phaser from 'phaser';
import type { Hue } from '../../art/paint.ts';
import type { Point } from './geometry.ts';
import { arch, easeOut, type Timeline } from './timeline.ts';

/** An estimate of letter width in the widest likely font, relative to font size. Measuring would force a layout. */
const LETTER_WIDTH = 0.66;

/** Text that pops up, rises and fades. It uses DOM elements, which are sharp at any pixel density and cheap to move. */
export class Labels {
  private readonly layer = document.createElement('div');
  private readonly scene: Phaser.Scene;
  private readonly timeline: Timeline;

  constructor(scene: Phaser.Scene, timeline: Timeline) {
    this.scene = scene;
    this.timeline = timeline;
    this.layer.className = 'pop-ups';
    this.layer.ariaHidden = 'true';
    scene.game.canvas.after(this.layer);
    scene.game.events.once('destroy', () => this.layer.remove());
  }

  clear(): void {
    this.layer.replaceChildren();
  }

  /** `height` is in cells. The words are kept inside the board. */
  show(text: string, at: Point, height: number, duration: number, hue: Hue, still: boolean): void {
    const { displayWidth } = this.scene.cameras.main;
    const size = Math.min(height, (0.94 * displayWidth) / (LETTER_WIDTH * text.length));
    const margin = (size * LETTER_WIDTH * text.length) / 2;
    const length = (cells: number): string => `${(100 * cells) / displayWidth}cqw`;

    const label = this.layer.appendChild(document.createElement('span'));
    const { style } = label;
    label.dataset.words = text;
    style.setProperty('--light', hue.light);
    style.setProperty('--base', hue.base);
    style.fontSize = length(size);
    style.left = length(Math.max(margin, Math.min(displayWidth - margin, at.x)));
    style.top = length(Math.max(at.y, height / 2 + 0.5));
    const draw = (progress: number): void => {
      const entry = Math.min(1, progress * 6);
      style.opacity = `${Math.min(entry * 2, 1, (1 - progress) * 5)}`;
      if (!still)
        style.transform = `translateY(${-0.6 * progress}em) scale(${easeOut(entry) + 0.25 * arch(entry)})`;
    };
    this.timeline.tween(0, duration, draw, () => label.remove());
  }
}
