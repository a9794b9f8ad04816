interface Wish {
  mode: string;
  waiting: boolean;
}

/** The queue that this tab waits in. It belongs to no page, so the wait goes on from one page to the next. */
class Queueing extends EventTarget {
  private wish: Wish | undefined;

  get mode(): string | undefined {
    return this.wish?.waiting ? this.wish.mode : undefined;
  }

  /** The queue to offer again when its game falls through. */
  get lastMode(): string | undefined {
    return this.wish?.mode;
  }

  join(mode: string): void {
    this.set({ mode, waiting: true });
  }

  leave(): void {
    this.set(this.wish && { ...this.wish, waiting: false });
  }

  private set(wish: Wish | undefined): void {
    this.wish = wish;
    this.dispatchEvent(new Event('change'));
  }
}

export const queueing = new Queueing();
