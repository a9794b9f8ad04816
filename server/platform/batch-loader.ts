import DataLoader from 'dataloader';

/** Runs one query for all the keys that are asked for in one turn of the event loop. It caches nothing. */
export function batchLoader<T>(
  find: (keys: string[]) => Promise<Map<string, T>>,
): DataLoader<string, T | undefined> {
  const load = (keys: readonly string[]): Promise<(T | undefined)[]> =>
    find([...keys]).then((found) => keys.map((key) => found.get(key)));
  return new DataLoader(load, { cache: false, maxBatchSize: 100, batchScheduleFn: setImmediate });
}
