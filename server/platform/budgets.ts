import { eventLoopUtilization } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import { KeyedQueue } from './keyed-queue.ts';
import { TokenBuckets } from './token-buckets.ts';

/** The network address that a request counts against. It is null for the operator, who has no limits. */
export type Address = string | null;

const MB = 1_000_000;

/** The resources of one process that one address may use. Each is enough for 100 people behind one router. */
export const BUDGETS = {
  /** Bytes added to the store. With running games and games between bots, the total stays under 300 MB an hour. */
  storage: { perSecond: (180 * MB) / 3600, burst: 30 * MB },
  /** Messages on all of the address's sockets together. A brick breaker player sends 25 a second. */
  messages: { perSecond: 4000, burst: 8000 },
  /** The number of requests that may be queued. */
  waiting: 2500,
  /** The share of one CPU core that the address's expensive requests may use. */
  costlyShare: 0.2,
};

/** About how many bytes each of these adds to the store, with its indexes. */
export const BYTES = { guest: 400, seat: 200, table: 800, match: 1800, entry: 160, tournamentEntry: 4000 };

/** Estimates the bytes that a record takes in the database, including unused space in its pages. */
export function bytesOf(record: unknown): number {
  return Math.ceil(1.35 * JSON.stringify(record).length);
}

/** The CPU time of an ordinary request. `pace` ignores this much, because the request rate limit covers it. */
const ORDINARY_MS = 2;
const REQUESTS_PER_TURN = 4;

export const TOO_MANY_WAITING = new Refusal(
  'rate_limited',
  'Too many requests from your network are waiting. Try again soon.',
);

/** Limits the storage, messages and CPU time of each address, so that none can monopolise the process. */
export class Budgets {
  private readonly storage = new TokenBuckets(BUDGETS.storage);
  private readonly messages = new TokenBuckets(BUDGETS.messages);
  private readonly requests = new KeyedQueue(REQUESTS_PER_TURN);
  private readonly costly = new KeyedQueue();

  /** Returns a refusal if the address is over its storage budget. Games in progress are not checked, and can finish. */
  checkStorage(address: Address): Refusal | undefined {
    const seconds = address === null ? 0 : this.storage.secondsInDebt(address);
    return seconds > 0
      ? new Refusal(
          'rate_limited',
          `Your network has used its share of the server's storage. Try again in ${seconds} s.`,
        )
      : undefined;
  }

  chargeStorage(address: Address, bytes: number): void {
    if (address !== null) this.storage.spend(address, bytes);
  }

  /** Runs `write` if the address is within its storage budget, and charges `bytes` unless the write is refused. */
  async storing<T>(address: Address, bytes: number, write: () => Promise<T | Refusal>): Promise<T | Refusal> {
    const outcome = this.checkStorage(address) ?? (await write());
    if (!(outcome instanceof Refusal)) this.chargeStorage(address, bytes);
    return outcome;
  }

  /** Counts a message, and returns whether it is within the budget. */
  allowMessage(address: string): boolean {
    if (this.messages.spend(address, 1) >= 0) return true;
    // A rejected message is refunded, so that the address is not still blocked after a flood has ended.
    this.messages.spend(address, -1);
    return false;
  }

  /**
   * Admits only a few of an address's requests on each turn of the event loop, so that other players' moves are handled
   * in between. Resolves to false if too many requests are queued.
   */
  async takeTurn(address: string): Promise<boolean> {
    if (this.requests.sizeOf(address) >= BUDGETS.waiting) return false;
    await this.requests.run(address, nextTurn);
    return true;
  }

  /** Runs expensive work one task at a time per address, and waits after a slow task to enforce `costlyShare`. */
  pace<T>(address: Address, work: () => Promise<T>): Promise<T | Refusal> {
    if (address === null) return work();
    if (this.costly.sizeOf(address) >= BUDGETS.waiting) return Promise.resolve(TOO_MANY_WAITING);
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    void this.costly.run(address, async () => {
      const before = eventLoopUtilization();
      await work().then(resolve, reject);
      const excessMs = eventLoopUtilization(before).active - ORDINARY_MS;
      await (excessMs > 0 ? delay(excessMs / BUDGETS.costlyShare - excessMs, 0, { ref: false }) : nextTurn());
    });
    return promise;
  }
}
