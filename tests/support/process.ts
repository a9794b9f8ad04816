import { type ChildProcess, execFile, type ExecFileOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/server/main.js', import.meta.url));

/** Runs the built command to its end, with no settings from the real environment. */
export function lanternfall(
  args: string[],
  options: Pick<ExecFileOptions, 'cwd' | 'env'> = {},
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const settings = { env: {}, timeout: 50_000, ...options };
    const child = execFile(process.execPath, [MAIN, ...args], settings, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}

/** A real `lanternfall serve`. After a `kill`, it starts again on the same port and store. */
export class ServerProcess {
  url = '';
  /** Its standard error, accumulated across restarts. */
  log = '';
  child: ChildProcess | undefined;
  readonly location: { data: string; databaseUrl?: string };
  private readonly env: Record<string, string>;

  constructor(location: { data: string; databaseUrl?: string }, env: Record<string, string> = {}) {
    this.location = location;
    this.env = env;
  }

  async start(): Promise<void> {
    const { data, databaseUrl } = this.location;
    const child = spawn(process.execPath, [MAIN, 'serve', '--data', data], {
      cwd: data,
      env: { PORT: this.url ? new URL(this.url).port : '0', DATABASE_URL: databaseUrl, ...this.env },
    });
    this.child = child;
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.log += text));
    for await (const line of createInterface(child.stdout)) {
      this.url = line.slice(line.indexOf('http://'));
      return;
    }
    throw new Error(`The server did not start. ${this.log}`);
  }

  /** Resolves to its exit code. */
  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null | undefined> {
    if (this.child?.kill(signal)) await once(this.child, 'exit');
    return this.child?.exitCode;
  }
}
