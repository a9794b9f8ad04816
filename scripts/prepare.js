// npm runs this when it packs the project, installs it from a git URL, or installs its dependencies.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npm ci --omit=dev` leaves out the client's libraries, and is run beside a `dist` that is already built.
if (existsSync('node_modules/phaser')) execSync('npm run --silent build', { stdio: ['ignore', 2, 2] });
