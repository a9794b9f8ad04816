import { fork } from 'node:child_process';
import { once } from 'node:events';

const TIMEOUT_MS = 60_000;

type Calls = Record<string, (...parameters: never[]) => unknown>;

interface Order {
  name: string;
  parameters: never[];
}

export type Call<C extends Calls> = <Name extends keyof C>(
  name: Name,
  ...parameters: Parameters<C[Name]>
) => Promise<Awaited<ReturnType<C[Name]>>>;

/** Runs clients in a process of their own, where their work does not delay the ones that are timed. */
export async function withChild<C extends Calls, T>(
  file: string,
  use: (call: Call<C>) => Promise<T>,
): Promise<T> {
  const child = fork(new URL(file, import.meta.url), { serialization: 'advanced' });
  const ended = new AbortController();
  child.once('exit', () => ended.abort(new Error(`${file} has ended.`)));
  const hear = async (): Promise<never> => {
    const signal = AbortSignal.any([ended.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const [{ answer }] = (await once(child, 'message', { signal })) as [{ answer: never }];
    return answer;
  };
  try {
    await hear();
    return await use((name, ...parameters) => {
      child.send({ name, parameters });
      return hear();
    });
  } finally {
    child.kill();
  }
}

/** The child's side. It takes one call at a time, and ends if one throws. */
export function serveCalls(calls: Calls): void {
  const answer = async ({ name, parameters }: Order): Promise<unknown> =>
    process.send!({ answer: await calls[name](...parameters) });
  process.on('message', (order: Order) => void answer(order)).once('disconnect', () => process.exit());
  process.send!({});
}
