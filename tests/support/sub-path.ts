import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';

/** A proxy for the enclosing suite. It serves `server` under any sub-path, by removing the first path segment. */
export function useSubPaths(server) {
  const strip = (url) => url.replace(/^\/[^/]+/, '');
  const proxy = createServer((asked, answer) => {
    const { method, headers } = asked;
    const onward = request(server.url + strip(asked.url), { method, headers }, (response) =>
      response.pipe(answer.writeHead(response.statusCode, response.headers)),
    );
    asked.pipe(onward).on('error', () => answer.destroy());
  }).on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(new URL(server.url).port, '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.on('error', () => onward.destroy()).pipe(onward);
    onward.on('error', () => socket.destroy()).pipe(socket);
  });
  beforeAll(() => once(proxy.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => proxy.close().closeAllConnections());
  return (folder) => `http://127.0.0.1:${proxy.address().port}/${folder}`;
}
