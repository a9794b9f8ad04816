import { execFile, execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './ports.ts';
import { findProgram } from './programs.ts';

/** A throwaway PostgreSQL on loopback. */
export class Postgres {
  folder = mkdtempSync(join(tmpdir(), 'lanternfall-postgres-'));
  /** PostgreSQL refuses to run as root. */
  owner = process.getuid!() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  databases = 0;
  port = 0;

  static async create() {
    const postgres = new Postgres();
    if (postgres.owner) chownSync(postgres.folder, postgres.owner.uid, postgres.owner.gid);
    postgres.port = await freePort();
    await postgres.run('initdb', '-D.', '-Upostgres', '-Atrust', '-EUTF8', '--no-locale', '--no-sync');
    await postgres.start();
    return postgres;
  }

  /** Makes an empty database, and returns its address. */
  async newDatabase() {
    const name = `test${++this.databases}`;
    await this.run('createdb', '-h127.0.0.1', `-p${this.port}`, '-Upostgres', name);
    return `postgres://postgres@127.0.0.1:${this.port}/${name}`;
  }

  start() {
    const options = `-p ${this.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
    return this.run('pg_ctl', 'start', '-D.', '-llog', '-o', options);
  }

  /** Stops as a crash would, with no checkpoint. */
  stop() {
    return this.run('pg_ctl', 'stop', '-D.', '-mimmediate');
  }

  async remove() {
    await this.stop().finally(() => rmSync(this.folder, { recursive: true }));
  }

  run(program: string, ...args: string[]) {
    return promisify(execFile)(findProgram(program)!, args, { cwd: this.folder, ...this.owner });
  }
}

function idOf(flag: string) {
  return Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
}
