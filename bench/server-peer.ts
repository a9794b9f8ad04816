// The `server` suite's peer: boardgame.io with its store in memory, so that it writes nothing to disk.
import type { Server as HttpServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo, ListenOptions } from 'node:net';
// It checks inputs as cheaply as ours does.
import 'zod/compile';
import { DUEL_SETTINGS } from './duel-settings.ts';
import { duelGame } from './server-peer-game.ts';

interface BoardgameIo {
  Server: (options: object) => { run(config: { port: ListenOptions }): Promise<{ appServer: HttpServer }> };
  SocketIO: new (options: object) => object;
}

const { Server, SocketIO } = createRequire(import.meta.url)('boardgame.io/server') as BoardgameIo;

const { appServer } = await Server({
  games: [duelGame(DUEL_SETTINGS)],
  origins: false,
  // Ours does not compress frames either.
  transport: new SocketIO({ socketOpts: { transports: ['websocket'], perMessageDeflate: false } }),
  // It hands `port` to `listen`, which is the one way to keep it on loopback.
}).run({ port: { host: '127.0.0.1', port: 0 } });
console.log(`http://127.0.0.1:${(appServer.address() as AddressInfo).port}`);
