import { eventLoopUtilization } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import { KeyedQueue } from './keyed-queue.ts';
import { TokenBuckets } from './token-buckets.ts';

/** The network address that a request counts against. It is null for the operator, who has no limits. */
export type Address = string | null;

const MB = 1_000_000;

/** What one address may use of one process. Each leaves room for a hundred people behind one router. */
export const BUDGETS = {
  /** Bytes added to the store. Games in play and games between bots add a little more, for 300 MB in all. */
  storage: { perSecond: (180 * MB) / 3600, burst: 30 * MB },
  /** Messages over all of its sockets. A brick player sends 25 a second. */
  messages: { perSecond: 4000, burst: 8000 },
  /** Requests that are waiting for their turn. */
  waiting: 2500,
  /** The share of a core that its costly requests may take. */
  costlyShare: 0.2,
};

/** About how many bytes each of these adds to the store, with its indexes. */
export const BYTES = { guest: 400, seat: 200, table: 800, match: 1800, entry: 160, tournamentEntry: 4000 };

/** About how many bytes a record takes, with the space that is left unused in its pages. */
export function bytesOf(record: unknown): number {
  return Math.ceil(1.35 * JSON.stringify(record).length);
}

/** The cost of an ordinary request, which the limit on requests already covers. */
const ORDINARY_MS = 2;
const REQUESTS_PER_TURN = 4;

export const TOO_MANY_WAITING = new Refusal(
  'rate_limited',
  'Too many requests from your network are waiting. Try again soon.',
);

/** Keeps any one address from taking the process, by limiting what its requests cost and not only their number. */
export class Budgets {
  private readonly storage = new TokenBuckets(BUDGETS.storage);
  private readonly messages = new TokenBuckets(BUDGETS.messages);
  private readonly requests = new KeyedQueue(REQUESTS_PER_TURN);
  private readonly costly = new KeyedQueue();

  /** Refuses something new while the address has stored more than its share. What it has begun may finish. */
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

  /** Runs something that stores this many bytes unless it is refused. */
  async storing<T>(address: Address, bytes: number, write: () => Promise<T | Refusal>): Promise<T | Refusal> {
    const outcome = this.checkStorage(address) ?? (await write());
    if (!(outcome instanceof Refusal)) this.chargeStorage(address, bytes);
    return outcome;
  }

  /** Counts a message, and returns whether it is within the budget. */
  allowMessage(address: string): boolean {
    if (this.messages.spend(address, 1) >= 0) return true;
    // A flood must not leave a debt that keeps the address out after it has stopped.
    this.messages.spend(address, -1);
    return false;
  }

  /**
   * Lets a few of an address's requests in on each turn of the event loop, so that other people's moves are read in
   * between. Resolves to false if too many are waiting.
   */
  async takeTurn(address: string): Promise<boolean> {
    if (this.requests.sizeOf(address) >= BUDGETS.waiting) return false;
    await this.requests.run(address, nextTurn);
    return true;
  }

  /** Runs work whose cost grows with stored data. An address gets one piece at a time, and a rest after a long one. */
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
