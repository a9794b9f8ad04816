import { clamp, FIELD_SIZE } from '../../../shared/bricks/geometry.ts';
import type { Run } from '../../../shared/bricks/run.ts';

const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, KeyA: -1, ArrowRight: 1, KeyD: 1 };
/** The paddle's speed under keyboard control, in pixels per tick. It increases while a key is held. */
const KEY_PACE = { first: 6, gain: 1.5, most: 18 };

/** Turns mouse, touch and keyboard input into a target position for the paddle. */
export class Steering {
  /** The pointer's x position in field pixels. Pressing a steering key clears it. */
  private pointer: number | undefined;
  private keys: string[] = [];
  private pressedAtTick: number | undefined;

  /** Touch works anywhere on `surface`. The mouse works on the whole page, so it still steers outside the field. */
  constructor(canvas: HTMLElement, surface: HTMLElement, enabled: () => boolean, signal: AbortSignal) {
    const point = (event: PointerEvent): void => {
      if (event.pointerType !== 'mouse' && !surface.contains(event.target as Node)) return;
      const { left, width } = canvas.getBoundingClientRect();
      this.pointer = Math.round(clamp((event.clientX - left) / width, 0, 1) * FIELD_SIZE);
    };
    const press = (event: KeyboardEvent): void => {
      const typing = (event.target as Element).closest('input, select, textarea');
      if (!enabled() || typing || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!(event.code in DIRECTIONS)) return;
      event.preventDefault();
      if (!this.keys.includes(event.code)) this.hold([...this.keys, event.code]);
      this.pointer = undefined;
    };
    window.addEventListener('pointerdown', point, { signal });
    window.addEventListener('pointermove', point, { signal });
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', ({ code }) => this.hold(this.keys.filter((key) => key !== code)), {
      signal,
    });
    window.addEventListener('blur', () => this.hold([]), { signal });
  }

  targetFor({ paddle, tick }: Run): number {
    const key = this.keys.at(-1);
    if (!key) return this.pointer ?? paddle;
    this.pressedAtTick ??= tick;
    const pace = Math.min(KEY_PACE.first + KEY_PACE.gain * (tick - this.pressedAtTick), KEY_PACE.most);
    return Math.round(paddle + DIRECTIONS[key] * pace);
  }

  private hold(keys: string[]): void {
    if (keys.at(-1) !== this.keys.at(-1)) this.pressedAtTick = undefined;
    this.keys = keys;
  }
}
