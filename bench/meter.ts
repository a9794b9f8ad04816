import type { ChildProcess } from 'node:child_process';
import type { Profiler } from 'node:inspector';
import { createInterface } from 'node:readline';

/** Puts the probe into a server, beside any options that the benchmark itself was given. */
export const PROBE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --expose-gc --import ${new URL('probe.js', import.meta.url).href}`;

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
  /** Written to its open sockets, with WebSocket frames and pings, and without TCP's headers. */
  bytes: number;
  /** Shares of one core. If the generator's nears 1, it limits the run and delays what it times. */
  serverLoad: number;
  generatorLoad: number;
}

/** Reads a server from outside, through `probe.js`. */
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
    const [seconds, { user, system }] = [(performance.now() - began) / 1000, process.cpuUsage(own)];
    const after = await this.ask('usage');
    const cpuUs = after.cpuUs - before.cpuUs;
    return {
      outcome,
      seconds,
      cpuUs,
      bytes: after.bytes - before.bytes,
      serverLoad: cpuUs / 1e6 / seconds,
      generatorLoad: (user + system) / 1e6 / seconds,
    };
  }
}
