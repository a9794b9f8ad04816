import { Refusal } from '../../shared/game/refusal.ts';
import type { Order } from '../../shared/tournaments/formats.ts';
import { isOrganisers, weigh } from '../../shared/tournaments/orders.ts';
import { type Job, MOVING } from '../cluster/owners.ts';
import { newLink } from '../ids.ts';
import type { Services } from '../services.ts';
import { loadTournament, type StoredTournament } from '../store/tournaments.ts';
import { type Clerk, sidesOf } from './clerk.ts';
import type { Timekeeper } from './timekeeper.ts';

/** Far more than the largest event needs. Past it, the organiser can only start rounds and resume. */
const MAX_FACTS = 10_000;

export const NO_TOURNAMENT = new Refusal(
  'not_found',
  'No tournament has this link. Check that it was copied whole.',
);
const WRONG_KEY = new Refusal('forbidden', "Joining needs the organiser's invitation link.");
const TOO_MANY = new Refusal('too_large', `A tournament records at most ${MAX_FACTS} changes.`);
const BUSY = new Refusal('unavailable', "The last round's tables are still closing. Try again.");

/** Carries out the orders of every tournament's organiser and players. */
export class Director {
  private readonly orderAtOwner: Job<[string, Order], undefined>;
  private readonly services: Services;
  private readonly clerk: Clerk;
  private readonly timekeeper: Timekeeper;

  constructor(services: Services, clerk: Clerk, timekeeper: Timekeeper) {
    this.services = services;
    this.clerk = clerk;
    this.timekeeper = timekeeper;
    this.orderAtOwner = services.site.owners.route('order', 'tournament', (...args) =>
      this.orderHere(...args),
    );
  }

  async order(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    // Only a start needs the referee. An id that names nothing is not worth a lease.
    const atOwner = order.action === 'start' && (await loadTournament(this.services.store.queries, id));
    return atOwner ? this.orderAtOwner(id, callerId, order) : this.orderHere(id, callerId, order);
  }

  private orderHere(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    return this.clerk.inTurn(id, async () => {
      for (;;) {
        const stored = await loadTournament(this.services.store.queries, id);
        const outcome = stored ? await this.carryOut(stored, callerId, order) : NO_TOURNAMENT;
        if (outcome) return outcome === true ? undefined : outcome;
      }
    });
  }

  /** Resolves to false if another process wrote first. */
  private async carryOut(
    stored: StoredTournament,
    callerId: string,
    order: Order,
  ): Promise<boolean | Refusal> {
    if (order.action === 'join' && order.key !== stored.joinKey) return WRONG_KEY;
    const sides = sidesOf(stored);
    const facts = weigh(sides, callerId, order, newLink);
    if (facts instanceof Refusal) return facts;
    if (order.action === 'start') {
      const referee = await this.timekeeper.refereeOf(stored.id);
      if (!referee) return MOVING;
      await referee.inspect(sides.actual);
      return referee.isInLine(sides.actual) ? this.clerk.beginRound(stored, facts) : BUSY;
    }
    const resumes = order.action === 'pause' && !order.on;
    if (stored.facts.length >= MAX_FACTS && isOrganisers(order) && !resumes) return TOO_MANY;
    return facts.length === 0 || this.clerk.append(stored, facts);
  }
}
