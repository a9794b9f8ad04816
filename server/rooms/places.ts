import type { Client } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Address } from '../platform/budgets.ts';

/** What the server puts in a reservation. */
export interface JoinOptions {
  address: Address;
}

/**
 * Limits the number of clients in a room that anyone may join. Only open sockets count, because a reservation may never
 * be used. One network address can hold at most half of the places.
 */
export class Places {
  private readonly holders = new Map<Client, Address>();
  private readonly most: number;
  private readonly what: string;

  constructor(most: number, what: string) {
    this.most = most;
    this.what = what;
  }

  check(address: Address): Refusal | undefined {
    const { holders, most, what } = this;
    if (holders.size >= most)
      return new Refusal('server_full', `There is room for ${most} ${what}, and that many are here.`);
    const hasHalf =
      address !== null &&
      holders.size >= most / 2 &&
      [...holders.values()].filter((held) => held === address).length >= most / 2;
    return hasHalf
      ? new Refusal(
          'rate_limited',
          `There is room for ${most / 2} ${what} from one network, and yours has that many.`,
        )
      : undefined;
  }

  /** Returns false if the places have filled since the client's reservation was made. */
  take(client: Client, address: Address): boolean {
    return !this.check(address) && !!this.holders.set(client, address);
  }

  free(client: Client): void {
    this.holders.delete(client);
  }
}
