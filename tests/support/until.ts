import { setTimeout as delay } from 'node:timers/promises';

/** Resolves to the condition's first truthy value. A failure quotes the condition. */
export async function until<T>(
  condition: () => T | Promise<T>,
  patienceMs = 20_000,
): Promise<NonNullable<T>> {
  for (const end = performance.now() + patienceMs; performance.now() < end; await delay(5)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Still false after ${patienceMs} ms: ${condition.toString()}`);
}
