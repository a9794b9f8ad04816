import { matchMaker } from 'colyseus';
import type { Logger } from 'pino';
import { RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible';
import { logFailure } from '../platform/outage.ts';
import { openPostgres } from '../platform/postgres.ts';
import type { NewLimiter } from '../platform/rate-limits.ts';
import type { Database } from '../platform/schema.ts';
import { Heartbeat } from './heartbeat.ts';
import { Leases } from './leases.ts';
import type { ClusterNode, RoomHost } from './node.ts';
import { connectRedis, TolerantDriver, TolerantPresence } from './redis.ts';
import { ClusterRpc } from './rpc.ts';

/** Live matches with no owner are looked for whenever a process leaves, and also after this many heartbeats. */
const BEATS_PER_SEARCH = 10;

export async function joinCluster(redisUrl: string, databaseUrl: string, log: Logger): Promise<ClusterNode> {
  const redis = connectRedis(redisUrl);
  const presence = new TolerantPresence(redis);
  const driver = new TolerantDriver(redis);
  try {
    await presence.connected();
  } catch (error) {
    presence.shutdown();
    const { message, code } = error as { message: string; code?: string };
    throw new Error(`Cannot use the Redis at REDIS_URL. ${message || code}`, { cause: error });
  }
  await matchMaker.setup(presence, driver);
  const newLimiter: NewLimiter = (name, rateLimit) =>
    new RateLimiterRedis({
      ...rateLimit,
      storeClient: redis,
      keyPrefix: `limit:${name}`,
      insuranceLimiter: new RateLimiterMemory(rateLimit),
    });
  // The cluster has its own connection pool, so that a burst of player queries cannot delay a heartbeat.
  return new Cluster(presence, driver, newLimiter, openPostgres(databaseUrl, 4), log);
}

/** One process of a cluster. PostgreSQL records liveness and ownership, and Redis is never trusted for either. */
class Cluster implements ClusterNode {
  readonly owners: Leases;
  private readonly id = matchMaker.processId;
  private readonly rpc: ClusterRpc;
  private readonly heartbeat: Heartbeat;
  private roomHost: RoomHost | undefined;
  private beatsSinceSearch = 0;
  /** Departed processes that still have to be notified and have their rooms unlisted. Both steps need Redis. */
  private readonly departed = new Set<string>();
  readonly presence: TolerantPresence;
  readonly driver: TolerantDriver;
  readonly newLimiter: NewLimiter;
  private readonly database: Database;
  private readonly log: Logger;

  constructor(
    presence: TolerantPresence,
    driver: TolerantDriver,
    newLimiter: NewLimiter,
    database: Database,
    log: Logger,
  ) {
    this.presence = presence;
    this.driver = driver;
    this.newLimiter = newLimiter;
    this.database = database;
    this.log = log;
    this.rpc = new ClusterRpc(presence, log);
    this.owners = new Leases(database.queries, this.id, this.rpc, log);
    this.heartbeat = new Heartbeat(database.queries, this.id, {
      onEnrolled: () => this.owners.resume(),
      onExpelled: () => {
        log.warn('The cluster has lost touch with this process, which gives up its rooms and joins again.');
        this.owners.loseAll();
      },
      onBeat: (departed) => this.afterHeartbeat(departed),
      onRemoved: (processId) =>
        log.warn({ processId }, 'A process has stopped answering. Its matches move to the others.'),
      onFault: (error) => log.error({ err: error }, 'A heartbeat failed.'),
      isReachable: () => presence.online,
    });
  }

  async lobby(): ReturnType<ClusterNode['lobby']> {
    const { members } = this.heartbeat;
    return this.presence.online
      ? (await this.driver.lobby()).filter(({ processId }) => members.includes(processId))
      : undefined;
  }

  outage(): string | undefined {
    return this.presence.online ? undefined : 'Redis is unreachable. Games go on, and the lobby is closed.';
  }

  async enter(roomHost: RoomHost): Promise<void> {
    this.roomHost = roomHost;
    await this.rpc.listen(this.id);
    // A process that has lost only the database learns of its removal here, and disconnects its players so that they
    // can join the new rooms.
    await this.presence.subscribe(expulsionTopic(this.id), () => this.heartbeat.markRemoved());
    this.presence.onReconnect(() => void this.resync());
    await this.heartbeat.start();
    await this.adoptOrphans();
  }

  drain(): void {
    this.owners.loseAll();
  }

  async leave(): Promise<void> {
    await this.heartbeat.stop();
    await this.database.close();
  }

  private afterHeartbeat(departed: string[]): void {
    void this.owners.dropUnused();
    for (const processId of departed) this.departed.add(processId);
    if (this.presence.online) this.cleanUpDeparted();
    if (departed.length > 0 || ++this.beatsSinceSearch >= BEATS_PER_SEARCH)
      this.adoptOrphans().catch((error: unknown) =>
        logFailure(this.log, error, 'Orphans could not be sought.'),
      );
  }

  private cleanUpDeparted(): void {
    for (const processId of this.departed) {
      if (this.heartbeat.members.includes(processId)) continue;
      void this.presence.publish(expulsionTopic(processId), true);
      void this.driver.cleanup(processId);
      void matchMaker.stats.excludeProcess(processId);
    }
    this.departed.clear();
  }

  /** Opens this process's share of the live matches with no owner, chosen by the random suffix of the table id. */
  private async adoptOrphans(): Promise<void> {
    this.beatsSinceSearch = 0;
    const { members } = this.heartbeat;
    await this.roomHost!.adopt(
      (tableId) => members[parseInt(tableId.slice(-4), 36) % members.length] === this.id,
    );
  }

  private async resync(): Promise<void> {
    this.log.info('Redis is reachable again.');
    this.roomHost!.resync();
    await this.driver.cleanup(this.id);
    await matchMaker.restoreMissingRoomCaches().catch(() => undefined);
  }
}

function expulsionTopic(processId: string): string {
  return `expelled:${processId}`;
}
