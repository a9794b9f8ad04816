import type * as Phaser from 'phaser';
import { GOLD, type Hue } from '../../art/paint.ts';
import { DEPTH, distance, type Point } from './geometry.ts';
import { type Light, lightTexture } from './lights.ts';
import { arch, easeOut, mix, Timeline } from './timeline.ts';

type Image = Phaser.GameObjects.Image;

/** Sparks stop here, which bounds a frame's work however much is cleared. */
const MAX_SPARKS = 90;
/** Enough for those sparks and a glow on every cell, made before the frame that needs them. */
const SPARE_LIGHTS = 170;
const LABEL_PIXELS = 96;
const LABEL_STYLE = {
  font: `900 ${LABEL_PIXELS}px ui-rounded, system-ui, sans-serif`,
  stroke: '#1c0e38',
  strokeThickness: LABEL_PIXELS / 5,
};

/** Lights and words over the board. They fade by themselves, and nothing waits for them. */
export class Effects {
  readonly timeline = new Timeline();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly lit = new Set<Image>();
  private readonly spare: Image[] = [];
  private readonly labels = new Set<Phaser.GameObjects.Text>();

  constructor(
    private readonly scene: Phaser.Scene,
    hues: Hue[],
  ) {
    // The first use of a font is slow, so it should not fall in the middle of a move.
    scene.add.text(0, 0, '+0123456789', LABEL_STYLE).destroy();
    while (this.spare.length < SPARE_LIGHTS) this.spare.push(this.addLight());
    for (const hue of hues)
      for (const light of ['glow', 'spark', 'beam'] as const) lightTexture(scene, light, hue);
  }

  /** Whether the player has asked for less motion. Then lights only fade where they are. */
  get calm(): boolean {
    return this.reducedMotion.matches;
  }

  clear(): void {
    this.timeline.clear();
    for (const image of this.lit) this.putOut(image);
    for (const label of this.labels) label.destroy();
    this.labels.clear();
  }

  /** A glow or ring that grows to `size` cells across as it fades. */
  swell(light: 'glow' | 'ring', { x, y }: Point, hue: Hue, size: number, duration: number): void {
    this.shine(light, hue, duration, (image, progress) => {
      const width = this.calm ? size : size * mix(0.25, 1, easeOut(progress));
      image.setPosition(x, y).setDisplaySize(width, width);
      image.setAlpha(this.calm ? 0.4 * arch(progress) : 1 - progress ** 2);
    });
  }

  /** A streak whose bright head takes `flight` milliseconds to get from one point to the other. */
  beam(from: Point, to: Point, hue: Hue, width: number, flight: number): void {
    const duration = flight + 220;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    this.shine('beam', hue, duration, (image, progress) => {
      const reach = this.calm ? 1 : Math.min(1, (progress * duration) / flight);
      image.setPosition(mix(from.x, to.x, reach / 2), mix(from.y, to.y, reach / 2)).setRotation(angle);
      image.setDisplaySize(distance(from, to) * reach, width * (this.calm ? 1 : 1 - progress ** 3));
      image.setAlpha(this.calm ? 0.4 * arch(progress) : 1 - progress ** 3);
    });
    if (this.calm) return;
    this.shine('spark', hue, flight, (image, progress) => {
      image.setPosition(mix(from.x, to.x, progress), mix(from.y, to.y, progress));
      image.setDisplaySize(0.6 + width, 0.6 + width);
    });
  }

  scatter(light: 'spark' | 'shard', { x, y }: Point, hue: Hue, count: number, reach: number): void {
    if (this.calm) return;
    const turn = Math.random();
    for (let index = 0; index < count && this.lit.size < MAX_SPARKS; index++) {
      const angle = 2 * Math.PI * (turn + index / count);
      const range = reach * mix(0.6, 1.1, Math.random());
      this.shine(light, hue, mix(340, 520, Math.random()), (image, progress) => {
        const out = range * easeOut(progress);
        const size = 0.42 * (1 - progress ** 2);
        image.setPosition(x + out * Math.cos(angle), y + out * Math.sin(angle) + 0.45 * progress ** 2);
        image.setDisplaySize(size, size).setRotation(angle + 3 * progress);
      });
    }
  }

  /** Words `height` cells tall that pop up, rise and fade, kept inside the board. */
  label(text: string, at: Point, height: number, duration: number, hue = GOLD): void {
    const label = this.scene.add.text(0, 0, text, LABEL_STYLE);
    const paint = label.context.createLinearGradient(0, 0, 0, label.height);
    paint.addColorStop(0.3, '#fff');
    paint.addColorStop(0.75, hue.base);
    label.setFill(paint).setOrigin(0.5).setDepth(DEPTH.label).setAlpha(0);
    this.labels.add(label);

    const { displayWidth } = this.scene.cameras.main;
    const scale = Math.min(height / LABEL_PIXELS, (0.9 * displayWidth) / label.width);
    const margin = (label.width * scale) / 2;
    const x = Math.max(margin, Math.min(displayWidth - margin, at.x));
    const y = Math.max(at.y, height / 2 + 0.5);
    const draw = (progress: number): void => {
      const entry = Math.min(1, progress * 5);
      label.setAlpha(Math.min(entry * 2, 1, (1 - progress) * 4));
      if (this.calm) label.setPosition(x, y).setScale(scale);
      else label.setPosition(x, y - 0.45 * progress).setScale(scale * (easeOut(entry) + 0.2 * arch(entry)));
    };
    this.timeline.tween(0, duration, draw, () => {
      this.labels.delete(label);
      label.destroy();
    });
  }

  private shine(
    light: Light,
    hue: Hue,
    duration: number,
    draw: (image: Image, progress: number) => void,
  ): void {
    const image = this.spare.pop() ?? this.addLight();
    image
      .setTexture(lightTexture(this.scene, light, hue))
      .setRotation(0)
      .setAlpha(1)
      .setVisible(true);
    this.lit.add(image);
    draw(image, 0);
    this.timeline.tween(
      0,
      duration,
      (progress) => draw(image, progress),
      () => this.putOut(image),
    );
  }

  private addLight(): Image {
    return this.scene.add.image(0, 0, '__DEFAULT').setDepth(DEPTH.effect).setVisible(false);
  }

  private putOut(image: Image): void {
    this.lit.delete(image);
    this.spare.push(image.setVisible(false));
  }
}
