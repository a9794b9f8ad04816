// A bare `ws` server that relays each frame to every other socket. It shows the least that a spectator could cost.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('connection', (sender) =>
  sender.on('message', (frame) => {
    for (const socket of server.clients) if (socket !== sender) socket.send(frame);
  }),
);
await once(server, 'listening');
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
