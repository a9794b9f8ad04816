import { Refusal } from '../../shared/game/refusal.ts';
import { type Address, type Budgets, BYTES, bytesOf } from '../platform/budgets.ts';
import { TokenBuckets } from '../platform/token-buckets.ts';
import type { Table } from './table.ts';

/** The maximum total load of one address's games, and of all unattended games, which have no player connected. */
export const MAX_LOAD = { address: 1000, unattended: 120 };

/** The storage budget, in bytes, that all unattended games share. */
const UNATTENDED_STORAGE = { perSecond: 30_000_000 / 3600, burst: 10_000_000 };

/** The key that is used instead of an address when no player is connected. */
const UNATTENDED = 'unattended';

export interface Demand {
  /** The addresses of the game's connected players. */
  addresses: Address[];
  /** The server's work for the game, in units of one seat that the server plays. */
  load: number;
  /** Called when a game that had to wait is allowed to run. */
  onAdmitted: () => void;
}

/** Decides which live matches may run. Each counts against one of its players' addresses, or as unattended. */
export class GameSlots {
  private readonly loads = new Map<Address, number>();
  private readonly running = new Map<object, { payer: Address; load: number }>();
  private readonly waiting = new Map<object, Demand>();
  private readonly unattendedStorage = new TokenBuckets(UNATTENDED_STORAGE);
  /** Limits how fast each table starts games, because a watch room has to load every game within the delay. */
  private readonly starts = new TokenBuckets({ perSecond: 0.5, burst: 30 });
  private readonly budgets: Budgets;

  constructor(budgets: Budgets) {
    this.budgets = budgets;
  }

  /** Returns whether the game may run now. A new request replaces the game's previous one. */
  request(game: object, demand: Demand): boolean {
    const before = this.running.get(game);
    this.remove(game);
    const granted = this.grant(game, demand);
    const after = this.running.get(game);
    if (granted) this.waiting.delete(game);
    else this.waiting.set(game, demand);
    if (before && (before.payer !== after?.payer || before.load > after.load)) this.admitWaiting();
    return granted;
  }

  release(game: object): void {
    this.waiting.delete(game);
    if (this.remove(game)) this.admitWaiting();
  }

  /** The address that the game's load and storage are charged to. */
  payerOf(game: object): Address {
    const { payer = UNATTENDED } = this.running.get(game) ?? {};
    return payer;
  }

  checkStart({ id }: Table): Refusal | undefined {
    const seconds = this.starts.secondsInDebt(id);
    return seconds > 0
      ? new Refusal('rate_limited', `This room is starting games too fast. Try again in ${seconds} s.`)
      : undefined;
  }

  chargeStart(game: object, { id, settings, house, seats }: Table): void {
    const payer = this.payerOf(game);
    // A match stores its settings and players, and also a copy of its table.
    this.chargeStorage(payer, BYTES.match + bytesOf([settings, settings, house, seats, seats]));
    if (payer !== null) this.starts.spend(id, 1);
  }

  /** A negative amount is a refund. */
  chargeStorage(payer: Address, bytes: number): void {
    if (payer === UNATTENDED) this.unattendedStorage.spend(UNATTENDED, bytes);
    else this.budgets.chargeStorage(payer, bytes);
  }

  /** Whether a game between bots may start. Half of the capacity is reserved for games that people are waiting for. */
  hasRoomForBots(awaited: boolean): boolean {
    const reserved = awaited ? 0 : 0.5;
    return (
      this.loadOf(UNATTENDED) < (1 - reserved) * MAX_LOAD.unattended &&
      this.unattendedStorage.spend(UNATTENDED, 0) > reserved * UNATTENDED_STORAGE.burst
    );
  }

  private loadOf(payer: Address): number {
    return this.loads.get(payer) ?? 0;
  }

  private grant(game: object, { addresses, load }: Demand): boolean {
    // The least loaded address is charged, so that a player cannot stop an opponent's game by using up their own limit.
    const [payer = UNATTENDED] = addresses.toSorted((a, b) => this.loadOf(a) - this.loadOf(b));
    const most = payer === UNATTENDED ? MAX_LOAD.unattended : MAX_LOAD.address;
    if (this.loadOf(payer) + load > most) return false;
    this.running.set(game, { payer, load });
    this.addLoad(payer, load);
    return true;
  }

  private remove(game: object): boolean {
    const slot = this.running.get(game);
    if (slot) this.addLoad(slot.payer, -slot.load);
    return this.running.delete(game);
  }

  private addLoad(payer: Address, change: number): void {
    const load = payer === null ? 0 : this.loadOf(payer) + change;
    if (load > 0) this.loads.set(payer, load);
    else this.loads.delete(payer);
  }

  private admitWaiting(): void {
    for (const [game, demand] of this.waiting) {
      if (!this.grant(game, demand)) continue;
      this.waiting.delete(game);
      queueMicrotask(demand.onAdmitted);
    }
  }
}
