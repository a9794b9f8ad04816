import type { Position } from '../shared/match3/board.ts';

export const SIZE = 8;
export const COLOUR_COUNT = 6;

const WARM_UP_MICROSECONDS = 700_000;

/** A settled board of plain colours, and a legal swap on it. */
export interface Puzzle {
  grid: number[][];
  from: Position;
  to: Position;
}

/** One piece of work. Only `run` is timed. `describe` puts its result in a form that both sides share. */
export interface Task<Result = unknown> {
  run(): Result;
  describe(result: Result): unknown;
}

export type Job = 'move' | 'find' | 'list';

export interface Order {
  action: keyof typeof ACTIONS;
  job: Job;
  puzzles: Puzzle[];
}

const ACTIONS = { describe, time, warmUp };

/** Makes this process one side of the engine suite, which takes orders from its parent. */
export function serveJobs(jobs: Record<Job, (puzzle: Puzzle) => Task>): void {
  process.on('message', ({ action, job, puzzles }: Order) => {
    process.send!(ACTIONS[action](() => puzzles.map(jobs[job])));
  });
}

/** Positions without repeats, in an order that does not depend on who found them. */
export function describeCells(positions: Position[]): string[] {
  return [...new Set(positions.map(String))].sort();
}

function describe(prepare: () => Task[]): unknown[] {
  return prepare().map((task) => task.describe(task.run()));
}

/** Microseconds of CPU for each task. Each runs once, so the processor cannot learn a board's branches. */
function time(prepare: () => Task[]): number {
  const tasks = prepare();
  // Collecting the garbage of the preparation is no part of the job.
  gc!();
  const start = process.cpuUsage();
  for (const task of tasks) task.run();
  return microsecondsSince(start) / tasks.length;
}

function warmUp(prepare: () => Task[]): null {
  const start = process.cpuUsage();
  while (microsecondsSince(start) < WARM_UP_MICROSECONDS) for (const task of prepare()) task.run();
  return null;
}

function microsecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return user + system;
}
