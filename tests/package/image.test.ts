import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { useFolders } from '../support/folders.ts';
import { AS_OPERATOR, OPERATOR_TOKEN } from '../support/operator.ts';
import { lanternfall } from '../support/process.ts';
import { until } from '../support/until.ts';

const newFolder = useFolders();

test('what the Dockerfile copies into its image is enough to serve the monitor and a duel', async () => {
  const app = newFolder();
  const dockerfile = readFileSync('Dockerfile', 'utf8');
  for (const [, path] of dockerfile.matchAll(/^COPY --from=build \/app\/(\S+)/gm))
    cpSync(path, join(app, path), { recursive: true });
  const [, ...args] = JSON.parse(/^CMD (.*)/m.exec(dockerfile)[1]);
  const env = { PORT: '0', NODE_ENV: 'production', LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN };
  const server = spawn(process.execPath, args, { cwd: app, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  let printed = '';
  server.stdout.on('data', (text) => (printed += text));
  try {
    const [url] = await until(() => /http:\S+/.exec(printed));
    expect((await fetch(`${url}/monitor/`, { headers: AS_OPERATOR })).status).toBe(200);
    expect((await fetch(`${url}/monitor/api`, { headers: AS_OPERATOR })).status).toBe(200);
    expect(await lanternfall(['bot', '--url', url, '--options', '{"turns":1}'])).toMatchObject({ code: 0 });
  } finally {
    server.kill();
    await closed;
  }
});
