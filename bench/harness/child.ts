import { fork, type ForkOptions } from 'node:child_process';
import { once } from 'node:events';

const TIMEOUT_MS = 60_000;

type Calls = Record<string, (...parameters: never[]) => unknown>;

interface Request {
  name: string;
  parameters: never[];
}

export type Call<C extends Calls> = <Name extends keyof C>(
  name: Name,
  ...parameters: Parameters<C[Name]>
) => Promise<Awaited<ReturnType<C[Name]>>>;

/** Runs a file that calls `serveCalls` in a process of its own, where it cannot disturb what this process times. */
export async function withChild<C extends Calls, T>(
  file: URL,
  use: (call: Call<C>) => Promise<T>,
  options?: ForkOptions,
): Promise<T> {
  const child = fork(file, options);
  const ended = new AbortController();
  child.once('exit', () => ended.abort(new Error(`${file.pathname} has ended.`)));
  const nextAnswer = async (): Promise<never> => {
    const signal = AbortSignal.any([ended.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const [{ answer }] = (await once(child, 'message', { signal })) as [{ answer: never }];
    return answer;
  };
  try {
    await nextAnswer();
    return await use((name, ...parameters) => {
      child.send({ name, parameters });
      return nextAnswer();
    });
  } finally {
    child.kill();
  }
}

/** Answers the parent's calls, one at a time. The process exits if a call throws or the parent disconnects. */
export function serveCalls(calls: Calls): void {
  const answer = async ({ name, parameters }: Request): Promise<unknown> =>
    process.send!({ answer: await calls[name](...parameters) });
  process.on('message', (request: Request) => void answer(request)).once('disconnect', () => process.exit());
  process.send!({});
}
