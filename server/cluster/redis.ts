import { once } from 'node:events';
import { type IRoomCache, RedisDriver, RedisPresence } from 'colyseus';
import { Redis } from 'ioredis';

const LOBBY = 'lobby';

type Listener = Parameters<RedisPresence['subscribe']>[1];

const ignore = (): undefined => undefined;

/** A command fails at once while Redis is away, and none is kept for later. */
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

/** Colyseus awaits Redis all through a room's life, and a failure leaves the room half closed. These never fail. */
export class SteadyPresence extends RedisPresence {
  get online(): boolean {
    return this.pub.status === 'ready' && this.sub.status === 'ready';
  }

  /** Rejects with the first error of either connection. */
  async connected(): Promise<void> {
    await Promise.all([this.pub, this.sub].map(async (one) => one.status === 'ready' || once(one, 'ready')));
  }

  /** Messages may have been lost before each call. */
  onReturn(call: () => void): void {
    for (const connection of [this.pub, this.sub]) connection.on('ready', () => this.online && call());
  }

  override subscribe(topic: string, callback: Listener): Promise<this> {
    return super.subscribe(topic, callback).catch(() => this);
  }

  override unsubscribe(topic: string, callback?: Listener): Promise<this> {
    return super.unsubscribe(topic, callback).catch(() => this);
  }

  /** Without Redis, this process still hears itself. */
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

/** The list of rooms. No room waits for a write to it, and the lobby reads only the rooms that are public. */
export class SteadyDriver extends RedisDriver {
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

  /** A RedisDriver whose query has failed once gives that failure for ever. */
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

  /** The presence closes the connection that they share. */
  override shutdown(): Promise<void> {
    return Promise.resolve();
  }
}
