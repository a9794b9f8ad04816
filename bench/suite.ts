export interface Report {
  title: string;
  /** Rows by name, for people. */
  table: Record<string, object>;
  /** What `--json` prints. Where there is a peer, each ratio says how many times better Lanternfall is. */
  results: { ratios?: Record<string, number>; [detail: string]: unknown };
}

export interface Options {
  /** Multiplies how many matches, players or samples there are, in the suites that put a server under load. */
  scale: number;
  /** Whether the `server` suite runs its peer. */
  peer: boolean;
  /** In the `abuse` suite, runs the scenarios whose names hold this text. */
  only?: string;
  /** Where to write a CPU profile of our server. */
  profile?: string;
}

export type Suite = (options: Options) => Promise<Report>;

export function scaled(count: number, scale: number): number {
  return Math.ceil(count * scale);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function latencies(times: number[]): { p50Ms: number; p99Ms: number; worstMs: number } {
  const sorted = times.toSorted((a, b) => a - b);
  const p99 = sorted[Math.ceil(0.99 * sorted.length) - 1];
  return { p50Ms: rounded(median(sorted)), p99Ms: rounded(p99), worstMs: rounded(sorted.at(-1)!) };
}

/** The median of each figure over the rounds. */
export function medians<Name extends string>(rounds: Record<Name, number>[]): Record<Name, number> {
  const names = Object.keys(rounds[0]) as Name[];
  const entries = names.map((name) => [name, rounded(median(rounds.map((round) => round[name])))]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Standard output is kept for the results. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) console.error(text);
}
