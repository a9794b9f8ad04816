import type { Platform } from '../shared/protocol/connection.ts';

/** The real clock and timers, for clients in Node and in a browser. Code in `shared/` may not use them directly. */
export const systemClock: Pick<Platform, 'now' | 'after'> = {
  now: () => performance.now(),
  after(ms, call) {
    const timer = setTimeout(call, ms);
    return () => clearTimeout(timer);
  },
};
