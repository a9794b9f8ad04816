import { orThrow } from '../server/cli/game-flags.ts';
import type { Refusal } from '../shared/game/refusal.ts';
import { median, rounded } from './suite.ts';

export const SIZES = [1, 10];

interface Timing {
  size: string;
  times: number[];
}

/** Collects the time of each call, on a usual input and on one ten times the size. */
export class RouteTimer {
  private readonly routes = new Map<string, Timing[]>();

  /** A refusal fails the run. Each route must meet its usual size first. */
  async time<T>(route: string, size: string, call: () => Promise<T | Refusal>): Promise<T> {
    const began = performance.now();
    const answer = await call();
    const ms = performance.now() - began;
    const timings = this.routes.get(route) ?? [];
    this.routes.set(route, timings);
    if (!timings.some((timing) => timing.size === size)) timings.push({ size, times: [] });
    timings.find((timing) => timing.size === size)!.times.push(ms);
    return orThrow(answer);
  }

  table(): Record<string, object> {
    const rows = [...this.routes].map(([route, [usual, large]]): [string, object] => {
      const [usualMs, largeMs] = [median(usual.times), median(large.times)];
      return [
        route,
        {
          usual: usual.size,
          usualMs: rounded(usualMs),
          large: large.size,
          largeMs: rounded(largeMs),
          growth: rounded(largeMs / usualMs),
          slowestMs: rounded(Math.max(...usual.times, ...large.times)),
        },
      ];
    });
    return Object.fromEntries(rows);
  }
}

/** For routes whose input has no size to speak of: one caller, and then ten at once. */
export async function withCallers(samples: number, visit: (size: string) => Promise<unknown>): Promise<void> {
  for (const callers of SIZES)
    for (let left = samples; left > 0; left--)
      await Promise.all(Array.from({ length: callers }, () => visit(`${callers} at once`)));
}
