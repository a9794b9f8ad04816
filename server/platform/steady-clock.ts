let origin = Date.now() - performance.now();

/**
 * The server's only source of the time, in milliseconds since 1970. It reads the system clock once and then follows a
 * monotonic clock, so a jump in the system time cannot lengthen or shorten a timeout.
 */
export const steadyClock = {
  now: (): number => Math.round(origin + performance.now()),

  /** Reads the system clock again. Call it only while no interval is being measured. */
  resync(): void {
    origin = Date.now() - performance.now();
  },
};
