// The `server` suite's peer: boardgame.io with its store in memory, so that it writes nothing to disk.
import type { Server as HttpServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo, ListenOptions } from 'node:net';
// With compiled schemas, the peer checks inputs as cheaply as our server does.
import 'zod/compile';
import { DUEL_SETTINGS } from '../harness/duel-settings.ts';
import { duelGame } from './peer-game.ts';

interface BoardgameIo {
  Server: (options: object) => { run(config: { port: ListenOptions }): Promise<{ appServer: HttpServer }> };
  SocketIO: new (options: object) => object;
}

const { Server, SocketIO } = createRequire(import.meta.url)('boardgame.io/server') as BoardgameIo;

const { appServer } = await Server({
  games: [duelGame(DUEL_SETTINGS)],
  origins: false,
  // Our server does not compress frames either.
  transport: new SocketIO({ socketOpts: { transports: ['websocket'], perMessageDeflate: false } }),
  // boardgame.io passes `port` on to `listen`, so an object here is the only way to bind it to loopback.
}).run({ port: { host: '127.0.0.1', port: 0 } });
console.log(`http://127.0.0.1:${(appServer.address() as AddressInfo).port}`);
