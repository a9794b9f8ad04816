const REDRAW_MS = 100;

/** Shows one updating line of progress on stderr, if stderr is a terminal. */
export class Progress {
  private drawnAt = -Infinity;

  show(text: string): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.clear();
    process.stderr.write(text);
    this.drawnAt = performance.now();
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
