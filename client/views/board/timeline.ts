interface Clip {
  start: number;
  end: number;
  draw?: (progress: number) => void;
  done?: () => void;
}

/**
 * Runs clips against the time it is given. What a clip schedules when it ends counts from that end, not from
 * the frame that noticed it, so a long cascade never runs late.
 */
export class Timeline {
  /** Ordered by their ends. */
  private clips: Clip[] = [];
  private now = 0;

  get busy(): boolean {
    return this.clips.length > 0;
  }

  /** `draw` is given a progress from 0 to 1, and always gets the 1. */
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

/** Rises from 0 to 1 and comes back. */
export function arch(progress: number): number {
  return Math.sin(progress * Math.PI);
}
