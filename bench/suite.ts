export interface Report {
  title: string;
  /** Rows by name, for people. */
  table: Record<string, object>;
  /** What `--json` prints. Where there is a peer, each ratio says how many times better Lanternfall is. */
  results: { ratios?: Record<string, number>; [detail: string]: unknown };
}

export type Suite = () => Promise<Report>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Standard output is kept for the results. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) console.error(text);
}
