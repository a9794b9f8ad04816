import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Debian keeps PostgreSQL's server programs off the PATH. */
const POSTGRES = '/usr/lib/postgresql';
const PACKAGES = { initdb: 'postgresql', prlimit: 'util-linux' };

export function findProgram(program) {
  const versions = existsSync(POSTGRES) ? readdirSync(POSTGRES) : [];
  return [
    ...versions.map((version) => join(POSTGRES, version, 'bin')),
    ...process.env.PATH.split(delimiter),
    '/usr/sbin',
  ]
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** A `describe` for suites that need programs. Without one they are skipped, or in CI they fail. */
export function requires(...programs) {
  const program = programs.find((one) => !findProgram(one));
  if (!program) return describe;
  const advice = `needs ${program}. Install it with: apt-get install ${PACKAGES[program] ?? program}`;
  return (title) => {
    if (process.env.CI === 'true') {
      test(title, () => Promise.reject(new Error(`This suite ${advice}`)));
    } else {
      process.stderr.write(`Skipped "${title}", which ${advice}\n`);
      test.skip(title, () => {});
    }
  };
}
