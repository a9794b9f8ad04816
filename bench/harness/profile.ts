import { writeFileSync } from 'node:fs';
import type { Profiler, Runtime } from 'node:inspector';
import type { Meter } from './meter.ts';
import { rounded } from './suite.ts';

const ROWS = 25;

/** Runs `work`. Given a file, it also profiles the server's main thread meanwhile and prints the busiest functions. */
export async function profiled<T>(
  meter: Meter,
  file: string | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (!file) return work();
  await meter.ask('startProfile');
  const outcome = await work();
  const profile = await meter.ask('stopProfile');
  writeFileSync(file, JSON.stringify(profile));
  console.error(`Each function's own share of the busy samples follows. The full profile is in ${file}.`);
  for (const [name, share] of hottest(profile)) console.error(`${rounded(100 * share)}%\t${name}`);
  return outcome;
}

function hottest({ nodes }: Profiler.Profile): [name: string, share: number][] {
  const hits = new Map<string, number>();
  let total = 0;
  const callers = new Map(
    nodes.flatMap(({ children = [], callFrame }) => children.map((id) => [id, callFrame])),
  );
  for (const { id, callFrame, hitCount = 0 } of nodes) {
    if (callFrame.functionName === '(idle)') continue;
    // An addon's functions, such as SQLite's, have no names.
    const name =
      callFrame.functionName || callFrame.url
        ? nameOf(callFrame)
        : `native, from ${nameOf(callers.get(id)!)}`;
    hits.set(name, (hits.get(name) ?? 0) + hitCount);
    total += hitCount;
  }
  return [...hits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, ROWS)
    .map(([name, count]) => [name, count / total]);
}

function nameOf({ functionName, url, lineNumber }: Runtime.CallFrame): string {
  const place = url && `${url.replace(/.*\/(node_modules|dist)\//, '')}:${lineNumber + 1}`;
  return `${functionName || '(anonymous)'} ${place}`;
}
