import { to } from './address.ts';

/** Servers under different sub-paths of one origin share its storage, so keys include the sub-path, if any. */
const PREFIX = `lanternfall${to('').slice(0, -1)}:`;

/** A JSON value in browser storage. If storage is blocked, the value is kept in memory until the page unloads. */
export class Saved<T> {
  private fallback: T | undefined;
  private readonly name: string;
  /** `localStorage` is shared between tabs, and `sessionStorage` is for this tab only. */
  private readonly storage: 'localStorage' | 'sessionStorage';

  constructor(name: string, storage: 'localStorage' | 'sessionStorage' = 'localStorage') {
    this.name = name;
    this.storage = storage;
  }

  get(): T | undefined {
    try {
      return (
        (JSON.parse(window[this.storage].getItem(PREFIX + this.name) ?? 'null') as T | null) ?? this.fallback
      );
    } catch {
      return this.fallback;
    }
  }

  set(value: T): void {
    try {
      window[this.storage].setItem(PREFIX + this.name, JSON.stringify(value));
    } catch {
      this.fallback = value;
    }
  }
}
