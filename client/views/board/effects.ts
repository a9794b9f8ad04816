import type * as Phaser from 'phaser';
import { GOLD, type Hue } from '../../art/paint.ts';
import type { PlaySound } from '../../sound/sounds.ts';
import { DEPTH, distance, type Point } from './geometry.ts';
import { Labels } from './labels.ts';
import { type Light, lightTexture } from './lights.ts';
import { arch, easeOut, mix, Timeline } from './timeline.ts';

type Image = Phaser.GameObjects.Image;

/** No sparks are added once this many lights are showing, which limits the work in each frame. */
const MAX_SPARKS = 130;
/** The initial size of the image pool. It covers `MAX_SPARKS` plus a board's blasts, so frames need not create any. */
const SPARE_LIGHTS = 190;
const DIM = 0.35;
const SHAKE_MS = 300;

/** Lights, labels and sounds over the board. They run on their own timeline, so they never delay a move. */
export class Effects {
  readonly timeline = new Timeline();
  /** The animation speed, where 1 is normal. */
  speed = 1;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly lit = new Set<Image>();
  private readonly spare: Image[] = [];
  private readonly labels: Labels;
  private readonly scene: Phaser.Scene;
  readonly play: PlaySound;

  constructor(scene: Phaser.Scene, play: PlaySound) {
    this.scene = scene;
    this.play = play;
    this.labels = new Labels(scene, this.timeline);
    while (this.spare.length < SPARE_LIGHTS) this.spare.push(this.addLight());
  }

  /** Returns tasks for `Stage.prepare` that paint the textures of these lights in these hues. */
  preparations(lights: Light[], hues: Hue[]): (() => void)[] {
    return lights.flatMap((light) => hues.map((hue) => () => void lightTexture(this.scene, light, hue)));
  }

  /** Whether the player has asked for less motion. */
  get calm(): boolean {
    return this.reducedMotion.matches;
  }

  /** Whether lights are drawn faint and still. This includes fast playback, where bright lights would flash. */
  get dim(): boolean {
    return this.calm || this.speed > 1;
  }

  clear(): void {
    this.timeline.clear();
    for (const image of this.lit) this.release(image);
    this.labels.clear();
    this.scene.cameras.main.setPosition(0, 0);
  }

  /** Shows a light that grows to `size` cells across and rotates `turns` times as it fades. */
  swell(light: Light, { x, y }: Point, hue: Hue, size: number, duration: number, turns = 0): void {
    this.shine(light, hue, duration, (image, progress) => {
      const grown = this.dim ? 1 : easeOut(progress);
      const width = size * mix(0.25, 1, grown);
      image.setPosition(x, y).setDisplaySize(width, width);
      image.setRotation(2 * Math.PI * turns * grown);
      image.setAlpha(this.dim ? DIM * arch(progress) : 1 - progress ** 2);
    });
  }

  /** Shows a streak whose `head` takes `flight` milliseconds to get from one point to the other. */
  beam(from: Point, to: Point, hue: Hue, width: number, flight: number, head: Light = 'spark'): void {
    const duration = flight + 220;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    this.shine('beam', hue, duration, (image, progress) => {
      const reach = this.dim ? 1 : Math.min(1, (progress * duration) / flight);
      image.setPosition(mix(from.x, to.x, reach / 2), mix(from.y, to.y, reach / 2)).setRotation(angle);
      image.setDisplaySize(distance(from, to) * reach, width * (this.dim ? 1 : 1 - progress ** 3));
      image.setAlpha(this.dim ? DIM * arch(progress) : 1 - progress ** 3);
    });
    if (this.dim) return;
    this.shine(head, hue, flight, (image, progress) => {
      image.setPosition(mix(from.x, to.x, progress), mix(from.y, to.y, progress)).setRotation(5 * progress);
      image.setDisplaySize(0.6 + width, 0.6 + width);
    });
  }

  /** Throws particles outward from a point. Sparks drift, and shards tumble and drop. */
  scatter(light: 'spark' | 'shard', { x, y }: Point, hue: Hue, count: number, reach: number): void {
    if (this.dim) return;
    const turn = Math.random();
    const [drop, life] = light === 'shard' ? [1.5, 640] : [0.45, 520];
    for (let index = 0; index < count && this.lit.size < MAX_SPARKS; index++) {
      const angle = 2 * Math.PI * (turn + index / count);
      const range = reach * mix(0.6, 1.1, Math.random());
      this.shine(light, hue, life * mix(0.65, 1, Math.random()), (image, progress) => {
        const out = range * easeOut(progress);
        const size = 0.44 * (1 - progress ** 3);
        image.setPosition(x + out * Math.cos(angle), y + out * Math.sin(angle) + drop * progress ** 2);
        image.setDisplaySize(size, size).setRotation(angle + 4 * drop * progress);
      });
    }
  }

  firework(delay: number, at: Point, hue: Hue, size: number): void {
    this.timeline.after(delay, () => {
      this.swell('rays', at, hue, size, 520, 0.04);
      this.scatter('spark', at, hue, 10, 0.65 * size);
    });
  }

  /** Shakes the camera. `strength` is the initial amplitude, in cells. */
  shake(strength: number): void {
    if (this.dim) return;
    const camera = this.scene.cameras.main;
    this.timeline.tween(0, SHAKE_MS, (progress) => {
      const reach = strength * camera.zoomX * (1 - progress);
      camera.setPosition(reach * Math.sin(19 * progress), reach * Math.cos(14 * progress));
    });
  }

  label(text: string, at: Point, height: number, duration: number, hue = GOLD): void {
    this.labels.show(text, at, height, duration, hue, this.calm);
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
      () => this.release(image),
    );
  }

  private addLight(): Image {
    return this.scene.add.image(0, 0, '__DEFAULT').setDepth(DEPTH.effect).setVisible(false);
  }

  private release(image: Image): void {
    this.lit.delete(image);
    this.spare.push(image.setVisible(false));
  }
}
