import { to } from './address.ts';

/** Servers under different paths of one origin share its storage. One at the root has no path in its keys. */
const PREFIX = `lanternfall${to('').slice(0, -1)}:`;

/** A value that this browser keeps, and its tabs share. With storage blocked, it lasts as long as the page. */
export class Saved<T> {
  private fallback: T | undefined;
  private readonly name: string;
  /** `sessionStorage` keeps it for this tab alone. */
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
