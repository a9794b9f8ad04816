import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

export const MANUAL = readFileSync('docs/libraries.md', 'utf8');

/** What the manual says that its engine example prints. */
export const ENGINE_OUTPUT = /```text\n(.*?)```/s.exec(MANUAL)[1];

/** Makes a folder into a project that depends on this checkout's build, with the manual's examples in it. */
export function writeExamples(folder) {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/lanternfall'));
  symlinkSync(resolve('node_modules/@types'), join(folder, 'node_modules/@types'));
  for (const [, name, code] of MANUAL.matchAll(/Save it as `(.+?)`.*?```ts\n(.*?)```/gs))
    writeFileSync(join(folder, name), code);
  return folder;
}

/** Resolves to what Node printed. A failure quotes that too, because `tsc` reports on standard output. */
export async function runNode(cwd, ...args) {
  try {
    return (await promisify(execFile)(process.execPath, args, { cwd, env: {}, timeout: 50_000 })).stdout;
  } catch (error) {
    throw new Error(error.message + error.stdout, { cause: error });
  }
}
