import { deepStrictEqual } from 'node:assert';
import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { Random } from '../shared/game/random.ts';
import { cellAt } from '../shared/match3/board.ts';
import { dealBoard } from '../shared/match3/dealing.ts';
import { evenPalette, type Rules } from '../shared/match3/rules.ts';
import { legalSwaps } from '../shared/match3/swaps.ts';
import { colourOf } from '../shared/match3/tiles.ts';
import { COLOUR_COUNT, type Job, type Order, type Puzzle, SIZE } from './engine-side.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const ROUNDS = 7;
const BOARDS_PER_ROUND: Record<Job, number> = { move: 2000, find: 5000, list: 500 };
const BOARDS_COMPARED = 200;
/** Background threads would sweep up after the preparation, and be counted against the job. */
const COLLECTOR_FLAGS = ['--expose-gc', '--single-threaded-gc'];
const RULES: Rules = { moves: 'swap', level: 1, palette: evenPalette(COLOUR_COUNT) };

interface Timing {
  lanternfall: number;
  match3: number;
}

/** Times the engine against the npm package `match3`. That replaces `Array.from`, so each side has a process. */
export async function engineSuite(): Promise<Report> {
  const [ours, peer] = ['engine-ours.ts', 'engine-peer.ts'].map((file) =>
    fork(new URL(file, import.meta.url), {
      execArgv: [...process.execArgv, ...COLLECTOR_FLAGS, '--no-warnings'],
    }),
  );
  const microseconds: Record<string, Timing> = {};
  const ratios: Record<string, number> = {};
  const table: Report['table'] = {};
  try {
    for (const job of Object.keys(BOARDS_PER_ROUND) as Job[]) {
      showProgress(`engine: timing ${job}…`);
      const { lanternfall, match3 } = await race(job, ours, peer);
      microseconds[job] = { lanternfall: rounded(lanternfall), match3: rounded(match3) };
      ratios[job] = rounded(match3 / lanternfall);
      table[job] = { ...microseconds[job], 'times faster': ratios[job] };
    }
  } finally {
    ours.kill();
    peer.kill();
  }
  const title = `µs of CPU on ${SIZE}×${SIZE} boards of ${COLOUR_COUNT} colours, median of ${ROUNDS} rounds`;
  return { title, table, results: { ratios, microseconds, rounds: ROUNDS } };
}

async function race(job: Job, ours: ChildProcess, peer: ChildProcess): Promise<Timing> {
  const inTurn = async (action: Order['action'], boards: number): Promise<unknown[]> => {
    const order = { action, job, puzzles: dealPuzzles(boards) };
    return [await ask(ours, order), await ask(peer, order)];
  };
  const [ourResults, peerResults] = await inTurn('describe', BOARDS_COMPARED);
  deepStrictEqual(ourResults, peerResults, `The two sides disagree on the job "${job}".`);
  await inTurn('warmUp', BOARDS_PER_ROUND[job]);

  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) rounds.push((await inTurn('time', BOARDS_PER_ROUND[job])) as number[]);
  return {
    lanternfall: median(rounds.map(([time]) => time)),
    match3: median(rounds.map(([, time]) => time)),
  };
}

function ask(side: ChildProcess, order: Order): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`A side of the engine suite ended during "${order.job}".`));
    side.once('exit', fail).once('message', (reply) => {
      side.off('exit', fail);
      resolve(reply);
    });
    side.send(order);
  });
}

function dealPuzzles(count: number): Puzzle[] {
  const random = new Random(randomUUID(), 'puzzles');
  const line = [...Array(SIZE).keys()];
  return Array.from({ length: count }, () => {
    const board = dealBoard(SIZE, SIZE, RULES, random);
    const grid = line.map((row) => line.map((column) => colourOf(board.tiles[cellAt(row, column)])));
    return { grid, ...random.pick(legalSwaps(board)) };
  });
}
