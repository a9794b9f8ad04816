import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { defineServer, LocalDriver, LocalPresence, matchMaker, WebSocketTransport } from 'colyseus';
import type { Logger } from 'pino';
import { createApp } from './http/app.ts';
import { MAX_MESSAGE_BYTES } from './http/limits.ts';
import { Accounts } from './players/accounts.ts';
import { Identities } from './players/identities.ts';
import { Directory } from './rooms/directory.ts';
import { announceDismissal, followDismissals } from './rooms/dismissals.ts';
import { FrontDesk } from './rooms/front-desk.ts';
import { Queues } from './rooms/queues.ts';
import { type Services, TIMING } from './services.ts';
import type { Settings } from './settings.ts';
import { Store } from './store/store.ts';
import { Director } from './tournaments/director.ts';
import { floorOf } from './tournaments/floor.ts';

/** After a restart, every client comes back in the same moment. */
const BACKLOG = 4096;
/** Colyseus keeps a socket open, outside any room's limits, if its address cannot be parsed. */
const ROOM_ADDRESS = /^\/[^?]*\?(.*&)?sessionId=[\w-]/;

export interface ServerOptions {
  settings: Settings;
  log: Logger;
  clientFolder: string;
  timing?: Services['timing'];
}

export interface RunningServer {
  port: number;
  store: Store;
  /** Closes every room once its last write is saved. Live matches resume on the next start. */
  stop(): Promise<void>;
}

export async function startServer({
  settings,
  log,
  clientFolder,
  timing = TIMING,
}: ServerOptions): Promise<RunningServer> {
  const store = await Store.open(settings, log);
  const services = { store, log, timing };
  const directory = new Directory(services);
  const desk = new FrontDesk(services, directory, settings.maxRooms);
  const identities = await Identities.open(store);
  const accounts = new Accounts(store, identities, announceDismissal);
  const queues = new Queues(services, desk);
  const director = new Director(services, floorOf(directory, settings.maxRooms));
  const http = createServer(
    createApp({ ...settings, services, store, desk, queues, identities, accounts, director, clientFolder }),
  );

  // Colyseus gets the sockets and nothing else. Its own `listen` would add matchmaking routes ahead of Express,
  // which let anyone create rooms with options of their choice, reflect any origin and crash on a bad Host.
  const transport = new WebSocketTransport({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }, decide: (accept: boolean, status: number) => void) =>
      decide(ROOM_ADDRESS.test(req.url!), 400),
  }).attachToServer(http);
  const game = defineServer({
    transport,
    presence: new LocalPresence(),
    driver: new LocalDriver(),
    rooms: { ...directory.definitions(), queue: queues.definition() },
    gracefullyShutdown: false,
    // Colyseus reports each bad frame as an error. The rooms log their own faults.
    logger: Object.fromEntries(
      ['trace', 'debug', 'info', 'warn', 'error'].map((level) => [level, log.debug.bind(log)]),
    ),
  });
  await matchMaker.accept();
  await followDismissals();

  const stop = async (): Promise<void> => {
    await director.stop();
    directory.stop();
    http.close();
    await game.gracefullyShutdown(false);
    http.closeAllConnections();
    await store.close();
  };

  try {
    await once(http.listen(settings.port, settings.host, BACKLOG), 'listening');
    await directory.recover();
    director.start();
  } catch (error) {
    await stop();
    throw error;
  }
  return { port: (http.address() as AddressInfo).port, store, stop };
}
