import * as Phaser from 'phaser';

/** The callbacks that a view gives to its `Stage`. */
export interface StageCallbacks {
  /** Called with the canvas's size in device pixels, before the first `update` and after each resize. */
  resize(width: number, height: number): void;
  /** Returns whether anything is still moving. If not, the render loop stops after this frame. */
  update(elapsedMs: number): boolean;
}

const STALL_MS = 400;
const TASK_GAP_MS = 12;

/** A transparent Phaser canvas that fills its parent. Its render loop stops when idle, and `wake` restarts it. */
export class Stage {
  readonly canvas = document.createElement('canvas');
  /** Whether this frame follows a long gap, as after a hidden tab. Views then skip the sounds of missed events. */
  stalled = false;
  private readonly game: Phaser.Game;
  private readonly observer = new ResizeObserver(() => this.fit());
  private readonly lifetime = new AbortController();
  private callbacks: StageCallbacks | undefined;
  private taskTimer: ReturnType<typeof setTimeout> | undefined;
  private moving = false;
  private waking = false;
  private updatedAt = 0;

  /** `start` is called once Phaser has booted, and never inside this constructor. */
  constructor(parent: HTMLElement, start: (scene: Phaser.Scene) => StageCallbacks) {
    // Containment keeps the canvas's size in pixels from feeding back into its parent's size.
    Object.assign(this.canvas.style, { display: 'block', width: '100%', height: '100%', contain: 'size' });
    parent.append(this.canvas);
    const begin = (scene: Phaser.Scene): void => queueMicrotask(() => this.begin(() => start(scene)));
    this.game = new Phaser.Game({
      // A few hundred sprites need no WebGL, which is far slower where it runs in software.
      type: Phaser.CANVAS,
      canvas: this.canvas,
      parent: null,
      width: 1,
      height: 1,
      transparent: true,
      banner: false,
      autoFocus: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      scene: {
        create(this: Phaser.Scene) {
          begin(this);
        },
      },
    });
  }

  /** Aborts when the stage is destroyed, to remove a view's listeners. */
  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Draws at least one more frame. */
  wake(): void {
    this.moving = true;
    if (!this.callbacks || this.game.loop.running || this.waking) return;
    this.waking = true;
    this.updatedAt = performance.now();
    // Waking makes Phaser render at once. Doing that before the next animation frame would waste a render.
    requestAnimationFrame(() => {
      this.waking = false;
      if (this.callbacks) this.game.loop.wake();
    });
  }

  /** Replaces the list of preloading tasks. They run one at a time on a timer, so that no frame is delayed for long. */
  prepare(tasks: (() => void)[]): void {
    clearTimeout(this.taskTimer);
    if (tasks.length === 0) return;
    this.taskTimer = setTimeout(() => {
      tasks[0]();
      this.prepare(tasks.slice(1));
    }, TASK_GAP_MS);
  }

  destroy(): void {
    if (this.signal.aborted) return;
    this.lifetime.abort();
    clearTimeout(this.taskTimer);
    this.observer.disconnect();
    this.canvas.remove();
    this.callbacks = undefined;
    this.game.destroy(false);
    // Phaser finishes destroying itself on its next step, so a stopped loop must be restarted.
    queueMicrotask(() => {
      if (this.game.isRunning) this.game.loop.wake();
    });
  }

  private begin(start: () => StageCallbacks): void {
    if (this.signal.aborted) return;
    this.callbacks = start();
    this.updatedAt = performance.now();
    this.game.events.on(Phaser.Core.Events.STEP, () => this.update());
    this.game.events.on(Phaser.Core.Events.POST_RENDER, () => {
      if (this.callbacks && !this.moving) this.game.loop.sleep();
    });
    this.observer.observe(this.canvas);
    // A move to another screen changes the density but not the size in CSS pixels.
    window.addEventListener('resize', () => this.fit(), { signal: this.signal });
    this.fit();
  }

  /** Uses the real clock, since Phaser's smoothed one would stretch animations on a slow device. */
  private update(): void {
    const now = performance.now();
    const elapsed = now - this.updatedAt;
    this.updatedAt = now;
    this.moving = false;
    this.stalled = elapsed > STALL_MS;
    if (this.callbacks?.update(elapsed)) this.moving = true;
    this.stalled = false;
  }

  private fit(): void {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((length) =>
      Math.max(1, Math.round(length * devicePixelRatio)),
    );
    if (width !== this.canvas.width || height !== this.canvas.height) this.game.scale.resize(width, height);
    this.callbacks?.resize(width, height);
    this.wake();
  }
}
