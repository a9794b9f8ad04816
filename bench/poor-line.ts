import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

export const LINE = { delayMs: 75, jitterMs: 30, stallMs: 200, stallEveryMs: 3000 };

/** A loopback proxy to a local port, which delays each direction and now and then stalls both. */
export async function startPoorLine(port: number): Promise<{ url: string; close(): void }> {
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    const phase = Math.random() * LINE.stallEveryMs;
    forward(near, far, phase);
    forward(far, near, phase);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, close: () => proxy.close() };
}

function forward(from: Socket, to: Socket, phase: number): void {
  let queue = Promise.resolve();
  const later = (deliver: () => void): void => {
    const now = performance.now();
    const stall = Math.max(LINE.stallMs - ((now + phase) % LINE.stallEveryMs), 0);
    const due = now + stall + LINE.delayMs + LINE.jitterMs * (2 * Math.random() - 1);
    queue = queue.then(() => delay(Math.max(due - performance.now(), 0))).then(deliver);
  };
  from.on('data', (data) => later(() => to.write(data)));
  from.on('close', () => later(() => to.end()));
  from.on('error', () => to.destroy());
}
