import type { ChildProcess } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { createInterface } from 'node:readline';

/** The NODE_OPTIONS that load `probe.js` into a server. They keep the benchmark's own options. */
export const PROBE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --expose-gc --import ${new URL('probe.js', import.meta.url).href}`;

/** The unit of the CPU times in Linux's `/proc`. */
const US_PER_CLOCK_TICK = 10_000;

interface Answers {
  usage: { cpuUs: number; bytes: number };
  memory: NodeJS.MemoryUsage;
  startProfile: object;
  stopProfile: Profiler.Profile;
}

export interface Cost<T> {
  outcome: T;
  seconds: number;
  /** User and system time of the server's whole process. */
  cpuUs: number;
  /** Bytes written to the server's open sockets, including WebSocket framing and pings but not TCP headers. */
  bytes: number;
  /** The share of one core that the server used. */
  serverLoad: number;
  /** The same for this process, which generates the load. Near 1, it limits the run and inflates latencies. */
  generatorLoad: number;
}

/** Reads a server's CPU time, traffic and memory by querying `probe.js` over the server's standard input. */
export class Meter {
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly server: ChildProcess;

  constructor(server: ChildProcess) {
    this.server = server;
    this.lines = createInterface(server.stdout!)[Symbol.asyncIterator]();
  }

  async ask<Question extends keyof Answers>(question: Question): Promise<Answers[Question]> {
    this.server.stdin!.write(`${question}\n`);
    return JSON.parse(await this.lineStarting('{')) as Answers[Question];
  }

  async lineStarting(start: string): Promise<string> {
    for (;;) {
      const { value } = await this.lines.next();
      if (value === undefined) throw new Error('The measured server has ended.');
      if (value.startsWith(start)) return value;
    }
  }

  async cost<T>(work: () => Promise<T>): Promise<Cost<T>> {
    const before = await this.ask('usage');
    const [began, own] = [performance.now(), process.cpuUsage()];
    const outcome = await work();
    const [seconds, ownCpuUs] = [(performance.now() - began) / 1000, cpuUsSince(own)];
    const after = await this.ask('usage');
    const cpuUs = after.cpuUs - before.cpuUs;
    return {
      outcome,
      seconds,
      cpuUs,
      bytes: after.bytes - before.bytes,
      serverLoad: cpuUs / 1e6 / seconds,
      generatorLoad: ownCpuUs / 1e6 / seconds,
    };
  }
}

/** The microseconds of CPU that this process has used since `start`. */
export function cpuUsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/**
 * The microseconds of CPU that each program has used, given the ids of its processes. Their children count too,
 * whether running or ended. PostgreSQL, Redis and nginx cannot load the probe, so this reads Linux's `/proc`.
 */
export function cpuOfPrograms(programs: Record<string, number[]>): Record<string, number> {
  const stats = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => readStat(Number(pid)) ?? []);
  const total = (pids: number[]): number =>
    stats
      .filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent))
      .reduce((sum, { cpuUs }) => sum + cpuUs, 0);
  return Object.fromEntries(Object.entries(programs).map(([name, pids]) => [name, total(pids)]));
}

/** Returns undefined if the process has ended. */
export function readStat(pid: number): { pid: number; parent: number; cpuUs: number } | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
    const ticks = fields.slice(11, 15).reduce((sum, part) => sum + part);
    return { pid, parent: fields[1], cpuUs: ticks * US_PER_CLOCK_TICK };
  } catch {
    return undefined;
  }
}
