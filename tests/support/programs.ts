import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Debian keeps PostgreSQL's server programs off the PATH, and nginx off all but root's. */
const POSTGRES = '/usr/lib/postgresql';

export function findProgram(program: string): string | undefined {
  const versions = existsSync(POSTGRES) ? readdirSync(POSTGRES) : [];
  const folders = versions.map((version) => join(POSTGRES, version, 'bin'));
  return [...folders, ...process.env.PATH!.split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, program))
    .find(existsSync);
}
