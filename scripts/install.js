// Installs a folder's dependencies unless they already match its lockfile, so `npm start` works in a fresh clone.
import './require-node.js';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? '.';
const lockfile = readFileSync(join(folder, 'package-lock.json'), 'utf8');
const installed = join(folder, 'node_modules', '.installed-lockfile');

if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lockfile) {
  console.error('Installing dependencies…');
  // npm writes to standard error here, which keeps standard output clean for `--json`.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(installed, lockfile);
}
