import { deepStrictEqual } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { Random } from '../../shared/game/random.ts';
import { cellAt } from '../../shared/match3/board.ts';
import { dealBoard } from '../../shared/match3/dealing.ts';
import { evenPalette, type Rules } from '../../shared/match3/rules.ts';
import { legalSwaps } from '../../shared/match3/swaps.ts';
import { colourOf } from '../../shared/match3/tiles.ts';
import { type Call, withChild } from '../harness/child.ts';
import { atLeast, median, type Report, rounded, showProgress } from '../harness/suite.ts';
import { COLOUR_COUNT, type EngineCalls, type Job, type Puzzle, SIZE } from './jobs.ts';
import type { OurCalls } from './ours.ts';
import type { PeerCalls } from './peer.ts';

const ROUNDS = 7;
const BOARDS_PER_ROUND: Record<Job, number> = { move: 2000, find: 5000, list: 500 };
const GOAL_TIMES_FASTER: Record<Job, number> = { move: 40, find: 35, list: 600 };
const BOARDS_COMPARED = 200;
/** Background threads would go on collecting the preparation's garbage, and their CPU time would count. */
const COLLECTOR_FLAGS = ['--expose-gc', '--single-threaded-gc'];
const RULES: Rules = { moves: 'swap', level: 1, palette: evenPalette(COLOUR_COUNT) };

/** Times our engine against the npm package `match3`, which replaces `Array.from` and so needs its own process. */
export function engineSuite(): Promise<Report> {
  const options = { execArgv: [...process.execArgv, ...COLLECTOR_FLAGS, '--no-warnings'] };
  const withPeer = (ours: Call<OurCalls>): Promise<Report> =>
    withChild<PeerCalls, Report>(new URL('peer.ts', import.meta.url), (peer) => compare(ours, peer), options);
  return withChild(new URL('ours.ts', import.meta.url), withPeer, options);
}

async function compare(ours: Call<EngineCalls>, peer: Call<EngineCalls>): Promise<Report> {
  const figures: Report['figures'] = {};
  const ratios: Record<string, number> = {};
  for (const [job, boards] of Object.entries(BOARDS_PER_ROUND) as [Job, number][]) {
    showProgress(`engine: timing ${job}…`);
    const inTurn = async (action: keyof EngineCalls, count: number): Promise<unknown[]> => {
      const puzzles = dealPuzzles(count);
      return [await ours(action, job, puzzles), await peer(action, job, puzzles)];
    };
    const [ourResults, peerResults] = await inTurn('describe', BOARDS_COMPARED);
    deepStrictEqual(ourResults, peerResults, `The two engines disagree on the job "${job}".`);
    await inTurn('warmUp', boards);

    const rounds: number[][] = [];
    while (rounds.length < ROUNDS) rounds.push((await inTurn('time', boards)) as number[]);
    const [lanternfall, match3] = [0, 1].map((side) => median(rounds.map((times) => times[side])));
    figures[job] = { lanternfall: rounded(lanternfall), match3: rounded(match3) };
    ratios[job] = rounded(match3 / lanternfall);
  }
  return {
    title: `µs of CPU on ${SIZE}×${SIZE} boards of ${COLOUR_COUNT} colours, median of ${ROUNDS} rounds`,
    figures,
    ratios,
    goals: Object.entries(GOAL_TIMES_FASTER).map(([job, goal]) =>
      atLeast(`${job}, times faster`, ratios[job], goal),
    ),
  };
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
