import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { defineServer, matchMaker } from 'colyseus';
import type { Logger } from 'pino';
import { Budgets } from './budgets.ts';
import { isClusterAlive } from './cluster/heartbeat.ts';
import { type ClusterNode, singleProcess } from './cluster/site.ts';
import { createApp } from './http/app.ts';
import { Callers } from './http/gate.ts';
import { listenerFor } from './http/listener.ts';
import { Sockets } from './http/sockets.ts';
import { Metrics } from './operator/metrics.ts';
import { startOperations } from './operator/operations.ts';
import { Accounts } from './players/accounts.ts';
import { Guesses } from './players/guesses.ts';
import { Identities } from './players/identities.ts';
import { Directory } from './rooms/directory.ts';
import { announceDismissal, followDismissals } from './rooms/dismissals.ts';
import { FrontDesk } from './rooms/front-desk.ts';
import { Queues } from './rooms/queues.ts';
import { Transport } from './rooms/transport.ts';
import { Usher } from './rooms/usher.ts';
import { type Services, TIMING } from './services.ts';
import type { Settings } from './settings.ts';
import { Store } from './store/store.ts';
import { GameSlots } from './tables/game-slots.ts';
import { TournamentCache } from './tournaments/cache.ts';
import { Clerk } from './tournaments/clerk.ts';
import { TournamentService } from './tournaments/director.ts';
import { floorOf } from './tournaments/floor.ts';
import { TournamentScheduler } from './tournaments/timekeeper.ts';

/** After a restart, every client comes back in the same moment. */
const BACKLOG = 4096;

export interface ServerOptions {
  settings: Settings;
  log: Logger;
  clientFolder: string;
  timing?: Services['timing'];
}

interface RunningServer {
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
  const node = await openClusterNode(settings, store, log);
  const budgets = new Budgets();
  const services = {
    store,
    node,
    log,
    timing,
    budgets,
    metrics: new Metrics(),
    slots: new GameSlots(budgets),
  };
  const directory = new Directory(services, settings.maxRooms);
  const usher = new Usher(services, directory);
  const desk = new FrontDesk(services, directory, usher);
  const identities = await Identities.open(store);
  const accounts = new Accounts(store, identities, new Guesses(node.newLimiter), announceDismissal);
  const queues = new Queues(services, desk);
  const clerk = new Clerk(store);
  const tournaments = new TournamentCache(store.queries);
  const scheduler = new TournamentScheduler(
    services,
    floorOf(services, directory, usher),
    clerk,
    tournaments,
  );
  const director = new TournamentService(services, clerk, scheduler, tournaments);
  const callers = new Callers(settings, node.newLimiter);
  const sockets = new Sockets(callers, settings.socketsPerAddress, services);
  const parts = {
    store,
    node,
    desk,
    queues,
    identities,
    accounts,
    director,
    callers,
    sockets,
    budgets,
    tournaments,
  };
  const http = listenerFor(createApp({ ...settings, ...parts, services, clientFolder }), timing.requestMs);

  // Colyseus gets the sockets and nothing else. Its own `listen` would add matchmaking routes ahead of Express,
  // which let anyone create rooms with options of their choice, reflect any origin and crash on a bad Host.
  const transport = new Transport(sockets).attachToServer(http);
  const game = defineServer({
    transport,
    presence: node.presence,
    driver: node.driver,
    publicAddress: settings.publicAddress,
    rooms: { ...directory.definitions(), queue: queues.definition() },
    gracefullyShutdown: false,
    // Colyseus reports each bad frame as an error. The rooms log their own faults.
    logger: Object.fromEntries(
      ['trace', 'debug', 'info', 'warn', 'error'].map((level) => [level, log.debug.bind(log)]),
    ),
  });
  // The database says where a room is made and which processes are alive, so Colyseus's own answers stay off.
  await matchMaker.accept(true);
  await followDismissals(directory, queues);
  const stopOperations = await startOperations(services, directory);

  const stop = async (): Promise<void> => {
    stopOperations();
    await scheduler.stop();
    directory.stop();
    node.drain();
    http.close();
    await game.gracefullyShutdown(false);
    // Colyseus's shutdown leaves the timer that saves its counts, which would keep the process up for a second.
    matchMaker.stats.reset();
    http.closeAllConnections();
    await node.leave();
    await store.close();
  };

  try {
    await once(http.listen(settings.port, settings.host, BACKLOG), 'listening');
    await node.enter(directory);
    scheduler.start();
  } catch (error) {
    await stop();
    throw error;
  }
  return { port: (http.address() as AddressInfo).port, store, stop };
}

async function openClusterNode(
  { redisUrl, databaseUrl }: Settings,
  store: Store,
  log: Logger,
): Promise<ClusterNode> {
  try {
    if (redisUrl)
      return await (await import('./cluster/cluster.ts')).joinCluster(redisUrl, databaseUrl!, log);
    if (await isClusterAlive(store.queries))
      throw new Error('A cluster is using this database. Set REDIS_URL to join it.');
    return singleProcess(store.queries);
  } catch (error) {
    await store.close();
    throw error;
  }
}
