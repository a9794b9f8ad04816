import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { useFolders } from '../support/folders.ts';
import { AS_OPERATOR, OPERATOR_TOKEN } from '../support/operator.ts';
import { requires } from '../support/requires.ts';
import { until } from '../support/until.ts';

const INSTALL_MS = 300_000;

const USE_LIBRARIES = `
  import { Refusal } from 'lanternfall/client';
  import { findMode } from 'lanternfall/engine';
  console.log(findMode('chess') instanceof Refusal);`;

/** As in a user's shell: without what `npm test` has put there, such as this checkout's programs on the PATH. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules[^:]*:/g, ''),
  NODE_ENV: undefined,
  LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
}

requires('git')('the package, outside the checkout', () => {
  const newFolder = useFolders();
  let source;

  // The files as they are now, committed or not, in a repository with nothing installed or built.
  beforeAll(async () => {
    source = newFolder();
    const files = await run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
    for (const file of files.split('\n').filter((name) => name !== 'node_modules' && existsSync(name)))
      cpSync(file, join(source, file));
    await run(source, 'git', 'init');
    await run(source, 'git', 'add', '.');
    await run(
      source,
      'git',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@localhost',
      'commit',
      '-m',
      'Test',
    );
  });

  test.each([
    ['a git URL', () => `git+file://${source}`],
    ['`npm pack`', async () => join(source, await run(source, 'npm', 'pack', '--silent'))],
  ])(
    'from %s, its libraries load, and it serves its pages and plays a duel',
    async (_, locate) => {
      const home = newFolder();
      writeFileSync(join(home, 'package.json'), '{}');
      await run(home, 'npm', 'install', await locate());
      expect(await run(home, process.execPath, '--input-type=module', '--eval', USE_LIBRARIES)).toBe('true');
      for (const name of ['engine', 'client'])
        expect(readdirSync(join(home, 'node_modules/lanternfall/dist/lib/libraries'))).toContain(
          `${name}.d.ts`,
        );

      const server = spawn('npx', ['--no', 'lanternfall', 'serve', '--port', '0'], { cwd: home, env });
      const closed = once(server, 'close');
      let printed = '';
      server.stdout.on('data', (text) => (printed += text));
      try {
        const [url] = await until(() => /http:\S+/.exec(printed));
        const page = await (await fetch(url)).text();
        const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
        expect(script.headers.get('content-type')).toContain('javascript');
        expect((await fetch(`${url}/monitor/`, { headers: AS_OPERATOR })).status).toBe(200);

        const lanternfall = (...args) => run(home, 'npx', '--no', 'lanternfall', ...args);
        const report = await lanternfall('bot', '--url', url, '--options', '{"turns":1}', '--json');
        expect(await lanternfall('verify', JSON.parse(report).games[0].replay)).toContain('verified. duel');
      } finally {
        server.kill();
        await closed;
      }
    },
    INSTALL_MS,
  );
});
