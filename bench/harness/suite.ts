// What every suite shares: its options, its statistics and its report.

export interface Options {
  /** Multiplies the number of matches, players or samples. */
  scale: number;
  /** Whether the `server` suite runs its peer. */
  peer: boolean;
  /** In the `abuse` suite, only the scenarios whose names contain this text run. */
  only?: string;
  /** Where to write a CPU profile of our server. */
  profile?: string;
}

export interface Goal {
  name: string;
  measured: number;
  goal: string;
  met: boolean;
}

/** The result of a suite, which `--json` prints as it is. */
export interface Report {
  title: string;
  /** A table of measurements, by row and then by column. */
  figures: Record<string, Record<string, number>>;
  /** How many times better Lanternfall is than the peer, if the suite has one. */
  ratios?: Record<string, number>;
  goals: Goal[];
  /** Supporting data that only `--json` shows. */
  details?: object;
}

export function atLeast(name: string, measured: number, limit: number): Goal {
  return { name, measured, goal: `at least ${limit}`, met: measured >= limit };
}

export function atMost(name: string, measured: number, limit: number): Goal {
  return { name, measured, goal: `at most ${limit}`, met: measured <= limit };
}

/** Makes a table with one row for each figure. */
export function singleColumn(figures: Record<string, number>): Report['figures'] {
  return Object.fromEntries(Object.entries(figures).map(([name, measured]) => [name, { measured }]));
}

export function printReport(suite: string, { title, figures, goals }: Report): void {
  console.log(`${suite}: ${title}`);
  console.table(figures);
  for (const { name, measured, goal, met } of goals)
    console.log(`${met ? 'met   ' : 'MISSED'}  ${name}: ${measured} (goal: ${goal})`);
}

/** Progress goes to standard error, so that standard output holds only the report. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) console.error(text);
}

export function scaled(count: number, scale: number): number {
  return Math.ceil(count * scale);
}

/** Scales the length of a run down, but never up, because a match could then end before the run does. */
export function shortened(length: number, scale: number): number {
  return scaled(length, Math.min(scale, 1));
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median of each figure over the rounds. */
export function medians<Name extends string>(rounds: Record<Name, number>[]): Record<Name, number> {
  const names = Object.keys(rounds[0]) as Name[];
  const entries = names.map((name) => [name, rounded(median(rounds.map((round) => round[name])))]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

export function latencies(times: number[]): Record<'p50Ms' | 'p99Ms' | 'worstMs', number> {
  const sorted = times.toSorted((a, b) => a - b);
  const p99 = sorted[Math.ceil(0.99 * sorted.length) - 1];
  return { p50Ms: rounded(median(sorted)), p99Ms: rounded(p99), worstMs: rounded(sorted.at(-1)!) };
}
