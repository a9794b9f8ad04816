// npm runs this when it packs the project, installs it from a git URL, or installs its dependencies.
import './require-node.js';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// The first `npx lanternfall` in a checkout also runs this script. A build would empty `dist` under a running server.
const isBuiltForNpx = process.env.npm_command === 'exec' && existsSync('dist/server/main.js');

// `npm ci --omit=dev` does not install the client's libraries, so the build is skipped and `dist` must already exist.
if (!isBuiltForNpx && existsSync('node_modules/phaser'))
  execSync('npm run --silent build', { stdio: ['ignore', 2, 2] });
