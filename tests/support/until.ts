import { setTimeout as delay } from 'node:timers/promises';

/** Resolves to the condition's first truthy value. A failure quotes the condition. */
export async function until<T>(condition: () => T | Promise<T>, timeoutMs = 20_000): Promise<NonNullable<T>> {
  for (const end = performance.now() + timeoutMs; performance.now() < end; await delay(5)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Still false after ${timeoutMs} ms: ${condition.toString()}`);
}
