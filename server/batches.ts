import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_BATCH = 100;

/** Runs one query for all the keys that are asked for in one turn of the event loop. */
export class Batches<T> {
  private open: { keys: string[]; found: Promise<Map<string, T>> } | undefined;
  private readonly find: (keys: string[]) => Promise<Map<string, T>>;

  constructor(find: (keys: string[]) => Promise<Map<string, T>>) {
    this.find = find;
  }

  async get(key: string): Promise<T | undefined> {
    if (!this.open || this.open.keys.length === MAX_BATCH) {
      const keys: string[] = [];
      const found = nextTurn().then(() => {
        if (this.open?.keys === keys) this.open = undefined;
        return this.find(keys);
      });
      this.open = { keys, found };
    }
    this.open.keys.push(key);
    return (await this.open.found).get(key);
  }
}
