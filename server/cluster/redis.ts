import { once } from 'node:events';
import { type IRoomCache, RedisDriver, RedisPresence } from 'colyseus';
import { Redis } from 'ioredis';

const LOBBY = 'lobby';

type Listener = Parameters<RedisPresence['subscribe']>[1];

const ignore = (): undefined => undefined;

/** While Redis is unreachable, commands fail at once, and are neither queued nor retried. */
export function connectRedis(url: string): Redis {
  return new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    autoResubscribe: false,
    socketTimeout: 3000,
    retryStrategy: () => 250,
  });
}

/** A presence that ignores Redis errors. Colyseus awaits these calls, and an error would leave a room half closed. */
export class TolerantPresence extends RedisPresence {
  get online(): boolean {
    return this.pub.status === 'ready' && this.sub.status === 'ready';
  }

  /** Rejects with the first error of either connection. */
  async connected(): Promise<void> {
    await Promise.all([this.pub, this.sub].map(async (one) => one.status === 'ready' || once(one, 'ready')));
  }

  /** Runs `call` after each reconnection to Redis. Messages may have been lost in the meantime. */
  onReconnect(call: () => void): void {
    for (const connection of [this.pub, this.sub]) connection.on('ready', () => this.online && call());
  }

  override subscribe(topic: string, callback: Listener): Promise<this> {
    return super.subscribe(topic, callback).catch(() => this);
  }

  override unsubscribe(topic: string, callback?: Listener): Promise<this> {
    return super.unsubscribe(topic, callback).catch(() => this);
  }

  /** While Redis is unreachable, a message still reaches the subscribers in this process. */
  override async publish(topic: string, data: unknown): Promise<void> {
    if (this.online) await super.publish(topic, data).catch(ignore);
    else this.subscriptions.emit(topic, data);
  }

  override hset(key: string, field: string, value: string): Promise<boolean> {
    return super.hset(key, field, value).catch(() => false);
  }

  override hdel(key: string, field: string): Promise<boolean> {
    return super.hdel(key, field).catch(() => false);
  }

  override shutdown(): void {
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/** The list of rooms in Redis. Writes are not awaited, and public rooms have their own set for the lobby to read. */
export class TolerantDriver extends RedisDriver {
  private readonly redis: Redis;

  constructor(redis: Redis) {
    super(redis);
    this.redis = redis;
  }

  async lobby(): Promise<IRoomCache[]> {
    const roomIds = await this.redis.smembers(LOBBY);
    const rooms = await this.findByIds(roomIds);
    const gone = roomIds.filter((roomId) => !rooms.has(roomId));
    if (gone.length > 0) await this.redis.srem(LOBBY, gone);
    return [...rooms.values()];
  }

  /** Uses a new RedisDriver for each query, because a driver caches a failed query's error permanently. */
  override query(...args: Parameters<RedisDriver['query']>): ReturnType<RedisDriver['query']> {
    return new RedisDriver(this.redis).query(...args);
  }

  override persist(room: IRoomCache): Promise<boolean> {
    super.persist(room).catch(ignore);
    this.redis[room.metadata ? 'sadd' : 'srem'](LOBBY, room.roomId).catch(ignore);
    return Promise.resolve(true);
  }

  override update(...args: Parameters<RedisDriver['update']>): Promise<boolean> {
    super.update(...args).catch(ignore);
    return Promise.resolve(true);
  }

  override remove(roomId: string): Promise<boolean> {
    super.remove(roomId).catch(ignore);
    this.redis.srem(LOBBY, roomId).catch(ignore);
    return Promise.resolve(true);
  }

  override cleanup(processId: string): Promise<void> {
    return super.cleanup(processId).catch(ignore);
  }

  /** Does nothing, because `TolerantPresence` closes the connection that the two share. */
  override shutdown(): Promise<void> {
    return Promise.resolve();
  }
}
