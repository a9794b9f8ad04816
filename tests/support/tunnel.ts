import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A proxy to `server` for the enclosing suite. While it is held, its sockets stay open and no data passes. */
export function useTunnel(server) {
  const sockets = new Set();
  const tunnel = {
    url: '',
    held: false,
    hold(held) {
      tunnel.held = held;
      for (const socket of sockets) socket[held ? 'pause' : 'resume']();
    },
  };
  const proxy = createServer((near) => {
    const far = connect(new URL(server.url).port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(
        from
          .setNoDelay()
          .on('data', (bytes) => to.write(bytes))
          .on('error', () => {}),
      );
      from.on('close', () => sockets.delete(from) && to.end());
      if (tunnel.held) from.pause();
    }
  });
  beforeAll(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    tunnel.url = `http://127.0.0.1:${proxy.address().port}`;
  });
  afterAll(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close();
  });
  return tunnel;
}
