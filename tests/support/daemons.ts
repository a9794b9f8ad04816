import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, isListening } from './ports.ts';
import { findProgram } from './programs.ts';
import { until } from './until.ts';

const TEMPLATES = 'deploy/nginx';

/** A program that listens on a loopback port. */
export class Daemon {
  child!: ChildProcess;
  private readonly program: string;
  private readonly args: string[];
  readonly port: number;

  constructor(program: string, args: string[], port: number) {
    this.program = program;
    this.args = args;
    this.port = port;
  }

  async start() {
    this.child = spawn(findProgram(this.program)!, this.args, { stdio: ['ignore', 'ignore', 'inherit'] });
    await until(() => isListening(this.port));
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.child.kill(signal)) await once(this.child, 'exit');
  }
}

/** This Redis persists nothing, so a restart empties it. */
export async function startRedis(password: string) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
  return new Daemon('redis-server', args, port).start();
}

/** Runs the shipped configuration, filled in as the nginx image would. */
export async function startNginx(folder: string, variables: Record<string, string>) {
  const port = await freePort();
  const values: Record<string, string> = { ...variables, LISTEN: `127.0.0.1:${port}` };
  chmodSync(folder, 0o755);
  for (const name of readdirSync(TEMPLATES)) {
    const filled = readFileSync(join(TEMPLATES, name), 'utf8').replace(
      /\$\{(\w+)\}/g,
      (_, key: string) => values[key],
    );
    writeFileSync(join(folder, name.replace('.template', '')), filled);
  }
  if (values.SCHEME === 'https') makeCertificate(join(folder, 'tls'));
  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr', '-g', 'daemon off; pid nginx.pid;'];
  return new Daemon('nginx', args, port).start();
}

function makeCertificate(folder: string) {
  mkdirSync(folder);
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout privkey.pem -out fullchain.pem';
  execFileSync(findProgram('openssl')!, request.split(' '), { cwd: folder, stdio: 'ignore' });
}
