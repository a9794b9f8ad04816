import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { Refusal } from '../../../shared/game/refusal.ts';

/** The most that a program may write between one question and the next. */
const MAX_ANSWER_LENGTH = 65_536;

/** A child process that answers each line of input with one line of output. It is killed at its first fault. */
export class Program {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private output = '';
  private fault: Refusal | undefined;
  private settle: ((answer: string | Refusal) => void) | undefined;

  constructor(command: string) {
    // A process group of its own lets `stop` reach whatever the shell or the program has started.
    this.child = spawn(command, {
      shell: true,
      detached: process.platform !== 'win32',
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.child.on('error', ({ message }) => this.fail(`could not be started: ${message}`));
    this.child.on('close', (code, signal) => this.fail(describeExit(code, signal)));
    // A broken pipe can be ignored, because it also shows up as the program's exit or as a timeout.
    this.child.stdin.on('error', () => undefined);
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => this.read(text));
  }

  async ask(line: string, limitMs: number): Promise<string | Refusal> {
    if (this.output.trim() !== '') this.fail('wrote more than one line for a move');
    if (this.fault) return this.fault;
    this.output = '';
    const timer = setTimeout(() => this.fail(`gave no answer within ${limitMs} ms`), limitMs);
    this.child.stdin.write(`${line}\n`);
    const answer = await new Promise<string | Refusal>((resolve) => (this.settle = resolve));
    clearTimeout(timer);
    return answer;
  }

  stop(): void {
    this.fail('was stopped');
  }

  private read(text: string): void {
    this.output += text;
    if (this.output.length > MAX_ANSWER_LENGTH)
      return this.fail(`wrote more than ${MAX_ANSWER_LENGTH} characters for a move`);
    const written = this.output.trimStart();
    const end = written.indexOf('\n');
    if (end < 0 || !this.settle) return;
    this.output = written.slice(end + 1);
    this.settle(written.slice(0, end).trimEnd());
    this.settle = undefined;
  }

  private fail(cause: string): void {
    if (this.fault) return;
    this.fault = new Refusal('program', cause);
    this.settle?.(this.fault);
    this.child.stdin.destroy();
    this.child.stdout.destroy();
    try {
      process.kill(-this.child.pid!, 'SIGKILL');
    } catch {
      // The process group has already ended, or this is Windows, which has no process groups.
      this.child.kill('SIGKILL');
    }
  }
}

function describeExit(code: number | null, signal: string | null): string {
  if (code === 127) return 'was not found';
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
