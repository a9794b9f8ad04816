/** Runs tasks one at a time, in order. After a task fails, or `close`, the rest are skipped. */
export class TaskQueue {
  closed = false;
  private tail: Promise<unknown> = Promise.resolve();
  private readonly onFault: (error: unknown) => void;

  constructor(onFault: (error: unknown) => void) {
    this.onFault = onFault;
  }

  /** Resolves to `ifSkipped` when the task failed or never ran. */
  run<T>(task: () => T | Promise<T>, ifSkipped: T): Promise<T> {
    return (this.tail = this.attempt(task, ifSkipped));
  }

  add(task: () => unknown): void {
    void this.run(task, undefined);
  }

  /** Resolves when the task that is running has ended. */
  async close(): Promise<void> {
    this.closed = true;
    await this.tail;
  }

  private async attempt<T>(task: () => T | Promise<T>, ifSkipped: T): Promise<T> {
    await this.tail;
    try {
      return this.closed ? ifSkipped : await task();
    } catch (error) {
      this.closed = true;
      this.onFault(error);
      return ifSkipped;
    }
  }
}
