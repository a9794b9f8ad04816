let origin = Date.now() - performance.now();

/**
 * The server's only source of the time, in milliseconds since 1970. It is read from the system once, and runs on a
 * monotonic clock from there, so a step of the system's clock cannot stretch or cut short any wait.
 */
export const steadyClock = {
  now: (): number => Math.round(origin + performance.now()),

  /** Takes on the system's time again. Call it only while no wait is being measured. */
  resync(): void {
    origin = Date.now() - performance.now();
  },
};
