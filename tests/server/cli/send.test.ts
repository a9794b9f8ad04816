import { once } from 'node:events';
import { createServer } from 'node:http';
import { send } from '../../../server/cli/bots/platform.ts';

test('when a reused connection turns out to be closed, a read is retried and a write is not', async () => {
  const used = new Set();
  const server = createServer(({ socket }, response) => {
    if (used.has(socket)) socket.destroy();
    else response.end(`connection ${used.add(socket).size}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const ask = async (method) =>
    (await send(new URL(`http://127.0.0.1:${server.address().port}`), { method, headers: {} })).text();
  try {
    expect([await ask('GET'), await ask('GET')]).toEqual(['connection 1', 'connection 2']);
    await expect(ask('POST')).rejects.toMatchObject({ code: 'ECONNRESET' });
  } finally {
    server.close().closeAllConnections();
  }
});
