// What the two engines share: the form of a job, and how it is timed. Each engine runs in a process of its own.
import type { Position } from '../../shared/match3/board.ts';
import { cpuUsSince } from '../harness/meter.ts';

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

export type EngineCalls = {
  /** Returns each task's result, so that the engines can be compared. */
  describe(job: Job, puzzles: Puzzle[]): unknown[];
  warmUp(job: Job, puzzles: Puzzle[]): void;
  /** Returns the mean microseconds of CPU for a task. Each runs once, so the processor cannot learn its branches. */
  time(job: Job, puzzles: Puzzle[]): number;
};

export function engineCalls(jobs: Record<Job, (puzzle: Puzzle) => Task>): EngineCalls {
  return {
    describe: (job, puzzles) => puzzles.map(jobs[job]).map((task) => task.describe(task.run())),
    warmUp(job, puzzles) {
      const start = process.cpuUsage();
      while (cpuUsSince(start) < WARM_UP_MICROSECONDS) for (const task of puzzles.map(jobs[job])) task.run();
    },
    time(job, puzzles) {
      const tasks = puzzles.map(jobs[job]);
      // The garbage from preparing the tasks is collected now, so that it does not count toward their time.
      gc!();
      const start = process.cpuUsage();
      for (const task of tasks) task.run();
      return cpuUsSince(start) / tasks.length;
    },
  };
}

/** Sorts positions and removes duplicates, so that both engines describe the same cells in the same way. */
export function describeCells(positions: Position[]): string[] {
  return [...new Set(positions.map(String))].sort();
}
