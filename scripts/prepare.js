// npm runs this when it packs the project, installs it from a git URL, or installs its dependencies.
import './require-node.js';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// The first `npx lanternfall` in a checkout runs it too, and must not empty `dist` under a running server.
const isBuiltForNpx = process.env.npm_command === 'exec' && existsSync('dist/server/main.js');

// `npm ci --omit=dev` leaves out the client's libraries, and is run beside a `dist` that is already built.
if (!isBuiltForNpx && existsSync('node_modules/phaser'))
  execSync('npm run --silent build', { stdio: ['ignore', 2, 2] });
