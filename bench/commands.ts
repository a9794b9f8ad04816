import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Random } from '../shared/game/random.ts';
import { dealBoard } from '../shared/match3/dealing.ts';
import { makeBoardText } from '../shared/match3/notation.ts';
import { legalSwaps } from '../shared/match3/swaps.ts';
import { MODES } from '../shared/modes/registry.ts';
import { swapRules } from '../shared/modes/swap-board.ts';
import { median, type Report, rounded, showProgress } from './suite.ts';

const MAIN = resolve('dist/server/main.js');
/** Has the command write the microseconds of CPU that it used to a pipe, as it exits. */
const METER = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, String(process.cpuUsage().user + process.cpuUsage().system)));`;
const RUNS = 3;
const USUAL = { games: 10, requests: 2000, ticks: 3600 };

interface Job {
  args: string[];
  input?: string;
  exitCode?: number;
}

/** The CPU time of the built commands, from start to exit. */
export async function commandsSuite(): Promise<Report> {
  const folder = mkdtempSync(join(tmpdir(), 'lanternfall-bench-'));
  const table: Record<string, { usualMs: number; tenTimesMs?: number }> = {};
  const time = async (job: Job): Promise<number> => {
    const times: number[] = [];
    while (times.length < RUNS) times.push(await cpuMsOf(job, mkdtempSync(join(folder, 'run-'))));
    return rounded(median(times));
  };
  const scale = async (name: string, job: (factor: number) => Job): Promise<void> => {
    showProgress(`commands: ${name}…`);
    table[name] = { usualMs: await time(job(1)), tenTimesMs: await time(job(10)) };
  };

  try {
    for (const [name, job] of Object.entries(startUps(join(folder, 'data'))))
      table[`start-up: ${name}`] = { usualMs: await time(job) };
    await scale(`simulate: ${USUAL.requests} swaps`, (factor) => swapRequests(factor * USUAL.requests));
    await scale(`simulate: ${USUAL.ticks} ticks`, (factor) => tickRequest(factor * USUAL.ticks));
    for (const { id } of MODES) {
      const out = (factor: number): string => join(folder, `${id}-${factor}`);
      await scale(`selfplay: ${USUAL.games} of ${id}`, (factor) => ({
        args: [
          `selfplay`,
          `--mode=${id}`,
          `--games=${factor * USUAL.games}`,
          '--seed=1',
          `--out=${out(factor)}`,
        ],
      }));
      await scale(`verify: ${USUAL.games} of ${id}`, (factor) => ({
        args: ['verify', ...readdirSync(out(factor)).map((file) => join(out(factor), file))],
      }));
    }
    return { title: `ms of CPU with start-up, median of ${RUNS} runs`, table, results: table };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The least that each can be asked to do. Those that need a file or a server load their code, and refuse. */
function startUps(data: string): Record<string, Job> {
  return {
    '--help': { args: ['--help'] },
    serve: { args: ['serve', '--port=0', `--data=${data}`] },
    backup: { args: ['backup', 'copy.db', `--data=${data}`] },
    simulate: { args: ['simulate'] },
    selfplay: { args: ['selfplay', '--bots=easy', '--options={"turns":1}'] },
    verify: { args: ['verify', 'none.json'], exitCode: 1 },
    bot: { args: ['bot', '--mode=none'], exitCode: 1 },
    load: { args: ['load', '--mode=none'], exitCode: 1 },
  };
}

function swapRequests(count: number): Job {
  const rules = swapRules({ level: 30, colours: 6 });
  const random = new Random('bench', 'requests');
  const lines = Array.from({ length: count }, (_, seed) => {
    const board = dealBoard(8, 8, rules, random);
    const move = random.pick(legalSwaps(board));
    return JSON.stringify({ board: makeBoardText(board), move, level: rules.level, seed: `${seed}` });
  });
  return { args: ['simulate'], input: lines.join('\n') };
}

/** The ball bounces between the paddle and a brick that cannot break, so it lasts for every tick. */
function tickRequest(ticks: number): Job {
  const field = { layout: ['1....##.....'], ball: { x: 360, y: 600, vx: 0, vy: 480 } };
  const lines = JSON.stringify({ game: 'bricks', ...field, inputs: Array<number>(ticks).fill(360) });
  return { args: ['simulate'], input: lines };
}

async function cpuMsOf({ args, input, exitCode = 0 }: Job, cwd: string): Promise<number> {
  const child = spawn(process.execPath, ['--import', METER, MAIN, ...args], {
    cwd,
    env: {},
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  child.stdin.end(input);
  // A server has started once it prints its address.
  if (args[0] === 'serve') child.stdout.once('data', () => child.kill());
  child.stdout.resume();
  const [micros, errors] = await Promise.all([
    text(child.stdio[3] as Readable),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  if (child.exitCode !== exitCode) throw new Error(`${args[0]} exited with ${child.exitCode}. ${errors}`);
  return Number(micros) / 1000;
}
