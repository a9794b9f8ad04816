/** A count for each key. A count that reaches zero is deleted, so unused keys take no memory. */
export class Counts {
  private readonly counts = new Map<string, number>();

  get empty(): boolean {
    return this.counts.size === 0;
  }

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  add(key: string, change: 1 | -1): void {
    const count = this.of(key) + change;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
  }
}
