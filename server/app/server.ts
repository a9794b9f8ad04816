import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { defineServer, matchMaker } from 'colyseus';
import type { Logger } from 'pino';
import { isClusterAlive } from '../cluster/heartbeat.ts';
import { type ClusterNode, singleProcess } from '../cluster/node.ts';
import { Matchmaker } from '../matchmaking/matchmaker.ts';
import { Moderator } from '../moderation/moderator.ts';
import { Budgets } from '../platform/budgets.ts';
import { Callers } from '../platform/callers.ts';
import { Metrics } from '../platform/metrics.ts';
import { type Services, TIMING } from '../platform/services.ts';
import type { Settings } from '../platform/settings.ts';
import { Sockets } from '../platform/sockets.ts';
import { Store } from '../platform/store.ts';
import { Accounts } from '../players/accounts.ts';
import { Identities } from '../players/identities.ts';
import { PasswordLimits } from '../players/password-limits.ts';
import { routeHelpers } from '../players/route-helpers.ts';
import { checkNoRatedGame } from '../ratings/rated-seats.ts';
import { ratingHooks } from '../ratings/store.ts';
import { Transport } from '../rooms/internals/transport.ts';
import { followMonitoring } from '../rooms/monitor.ts';
import { RoomRegistry } from '../rooms/registry.ts';
import { eraseFromTables } from '../tables/erasure.ts';
import { GameSlots } from '../tables/game-slots.ts';
import { TableService, type TableServices } from '../tables/table-service.ts';
import { Takeovers } from '../tables/takeovers.ts';
import { TournamentLog } from '../tournaments/log.ts';
import { TournamentScheduler } from '../tournaments/scheduler.ts';
import { TournamentService } from '../tournaments/service.ts';
import { TournamentViews } from '../tournaments/views.ts';
import { createApp, httpServerFor } from './app.ts';
import { startCleanUps } from './cleanup.ts';

/** The TCP listen backlog. It is large because every client reconnects at once after a restart. */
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

/** Importing this file loads Colyseus, which reads `.env` files. `cli/serve.ts` shows how to undo that. */
export async function startServer({
  settings,
  log,
  clientFolder,
  timing = TIMING,
}: ServerOptions): Promise<RunningServer> {
  const store = await Store.open(settings, log);
  const node = await openClusterNode(settings, store, log);
  const budgets = new Budgets();
  const services: TableServices = {
    store,
    node,
    log,
    timing,
    budgets,
    metrics: new Metrics(),
    slots: new GameSlots(budgets),
    takeovers: new Takeovers(store, node.owners),
    hooks: [ratingHooks],
  };
  store.writes.onCommit = (ms) => services.metrics.committed(ms);

  const rooms = new RoomRegistry(services, settings.maxRooms);
  const tables = new TableService(services, rooms);
  const matchmaker = new Matchmaker(services, tables, rooms.reserveInQueue);
  const tournamentLog = new TournamentLog(store);
  const scheduler = new TournamentScheduler(services, tables, tournamentLog);
  const tournaments = new TournamentService(services, tournamentLog, scheduler);
  const tournamentViews = new TournamentViews(store.queries, tournamentLog);
  const identities = await Identities.open(store);
  const accounts = new Accounts(store, identities, new PasswordLimits(node.newLimiter), {
    checkLeaving: checkNoRatedGame,
    onSignOut: (signOut) => rooms.signOut(signOut),
    onDelete: [(id) => tournaments.release(id), (id) => eraseFromTables(store, id)],
  });
  const moderator = new Moderator(services, { accounts, tables, tournaments, rooms });

  const callers = new Callers(settings, node.newLimiter);
  const sockets = new Sockets(callers, settings.socketsPerAddress, services);
  const features = {
    node,
    identities,
    accounts,
    tables,
    matchmaker,
    tournaments,
    tournamentViews,
    moderator,
  };
  const app = createApp(
    routeHelpers(services, callers, sockets, identities),
    features,
    settings,
    clientFolder,
  );
  const http = httpServerFor(app, timing.requestMs);

  // Colyseus handles only WebSockets. Its own `listen` would add matchmaking routes ahead of Express, and those routes
  // let anyone create rooms with any options, allow any CORS origin, and crash on a malformed Host header.
  const transport = new Transport(sockets).attachToServer(http);
  const game = defineServer({
    transport,
    presence: node.presence,
    driver: node.driver,
    publicAddress: settings.publicAddress,
    rooms: rooms.definitions(matchmaker),
    gracefullyShutdown: false,
    // Colyseus logs each bad frame as an error, so its logs are lowered to debug. The rooms log their own faults.
    logger: Object.fromEntries(
      ['trace', 'debug', 'info', 'warn', 'error'].map((level) => [level, log.debug.bind(log)]),
    ),
  });
  // Leases in the database decide where rooms run, so Colyseus's own process selection and health checks stay off.
  await matchMaker.accept(true);
  await Promise.all([rooms.start(), followMonitoring()]);
  const stopCleanUps = startCleanUps(services, rooms);

  const stop = async (): Promise<void> => {
    stopCleanUps();
    await scheduler.stop();
    rooms.stop();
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
    await node.enter(rooms);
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
      return await (await import('../cluster/cluster.ts')).joinCluster(redisUrl, databaseUrl!, log);
    if (await isClusterAlive(store.queries))
      throw new Error('A cluster is using this database. Set REDIS_URL to join it.');
    return singleProcess();
  } catch (error) {
    await store.close();
    throw error;
  }
}
