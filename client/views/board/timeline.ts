interface Clip {
  start: number;
  end: number;
  draw?: (progress: number) => void;
  done?: () => void;
}

/**
 * Runs tweens and timers on a clock that the caller advances. A clip scheduled from another's `done` starts at that
 * clip's exact end time, not at the next frame, so delays do not add up over a long cascade.
 */
export class Timeline {
  /** Sorted by end time. */
  private clips: Clip[] = [];
  private now = 0;

  get busy(): boolean {
    return this.clips.length > 0;
  }

  /** Schedules a clip. `draw` receives a progress from 0 to 1, and its last call is always with 1. */
  tween(delay: number, duration: number, draw?: Clip['draw'], done?: Clip['done']): void {
    const start = this.now + delay;
    const end = start + duration;
    this.clips.splice(this.clips.findLastIndex((clip) => clip.end <= end) + 1, 0, { start, end, draw, done });
  }

  after(delay: number, done: () => void): void {
    this.tween(delay, 0, undefined, done);
  }

  advance(elapsed: number): void {
    const until = this.now + elapsed;
    while (this.busy && this.clips[0].end <= until) {
      const { end, draw, done } = this.clips.shift()!;
      this.now = end;
      draw?.(1);
      done?.();
    }
    this.now = until;
    for (const { start, end, draw } of this.clips)
      if (start <= until) draw?.((until - start) / (end - start));
  }

  clear(): void {
    this.clips = [];
  }
}

export function mix(from: number, to: number, progress: number): number {
  return from + (to - from) * progress;
}

export function easeOut(progress: number): number {
  return 1 - (1 - progress) ** 3;
}

/** An easing curve that rises from 0 to 1 and returns to 0. */
export function arch(progress: number): number {
  return Math.sin(progress * Math.PI);
}
