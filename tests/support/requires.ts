import { findProgram } from './programs.ts';

const PACKAGES = { initdb: 'postgresql', prlimit: 'util-linux' };

/** A `describe` for suites that need external programs. If one is missing, the suite is skipped, or fails in CI. */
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
