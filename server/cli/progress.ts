const REDRAW_MS = 100;

/** One line of progress on a terminal, and nothing anywhere else. */
export class Progress {
  private drawnAt = 0;

  show(text: string): void {
    if (!process.stderr.isTTY || Date.now() - this.drawnAt < REDRAW_MS) return;
    this.clear();
    process.stderr.write(text);
    this.drawnAt = Date.now();
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
