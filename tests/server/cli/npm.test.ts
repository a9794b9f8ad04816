import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { useFolders } from '../../support/folders.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();

test('a SIGTERM sent to `npm start` stops the server', async () => {
  // Without its install and build, which `npm test` has done, and which other suites are using.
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
