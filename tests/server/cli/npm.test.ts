import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { useFolders } from '../../support/folders.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();

test('a SIGTERM sent to `npm start` stops the server', async () => {
  // This skips the install and build. `npm test` has done both, and other suites are using the output.
  const npm = spawn('npm', ['start', '--ignore-scripts', '--', '--port', '0', '--data', newFolder()], {
    detached: true,
  });
  let printed = '';
  npm.stdout.on('data', (text) => (printed += text));
  const closed = once(npm, 'close');
  try {
    const [url] = await until(() => /http:\S+/.exec(printed));
    expect((await fetch(`${url}/healthz`)).ok).toBe(true);
    npm.kill('SIGTERM');
    await until(() =>
      fetch(`${url}/healthz`).then(
        () => false,
        () => true,
      ),
    );
  } catch (error) {
    process.kill(-npm.pid, 'SIGKILL');
    throw error;
  }
  await closed;
});

test.each([['scripts/install.js'], ['dist/server/main.js']])(
  'on a Node older than package.json allows, %s stops with one line that names the version',
  (script) => {
    const needed = Number(JSON.parse(readFileSync('package.json', 'utf8')).engines.node.replace('>=', ''));
    const pretend = `Object.defineProperty(process.versions, 'node', { value: '${needed - 1}.1.0' })`;
    const args = ['--import', `data:text/javascript,${pretend}`, script];
    expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: `Lanternfall needs Node ${needed} or later, and this is Node ${needed - 1}.1.0.\n`,
    });
  },
);
