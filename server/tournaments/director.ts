import { Refusal } from '../../shared/game/refusal.ts';
import { factsFor, isOrganisers } from '../../shared/tournaments/orders.ts';
import type { Order } from '../../shared/tournaments/schemas.ts';
import { hasLeft, phaseOf } from '../../shared/tournaments/tournament.ts';
import { type Job, MOVING } from '../cluster/owners.ts';
import { newLink } from '../ids.ts';
import type { Services } from '../services.ts';
import { organisedBy } from '../store/tournaments.ts';
import type { Snapshot, TournamentCache } from './cache.ts';
import type { Clerk } from './clerk.ts';
import type { TournamentScheduler } from './timekeeper.ts';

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
export class TournamentService {
  private readonly orderAtOwner: Job<[string, Order], undefined>;
  private readonly endAtOwner: Job<[], undefined>;
  private readonly cache: TournamentCache;
  private readonly services: Services;
  private readonly clerk: Clerk;
  private readonly scheduler: TournamentScheduler;

  constructor(services: Services, clerk: Clerk, scheduler: TournamentScheduler, cache: TournamentCache) {
    this.cache = cache;
    this.endAtOwner = services.node.owners.route('end', 'tournament', (id) => this.endHere(id));
    this.services = services;
    this.clerk = clerk;
    this.scheduler = scheduler;
    this.orderAtOwner = services.node.owners.route('order', 'tournament', (...args) =>
      this.orderHere(...args),
    );
  }

  async order(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    // Only a start needs the referee. An id that names nothing is not worth a lease.
    const atOwner = order.action === 'start' && (await this.cache.load(id));
    return atOwner ? this.orderAtOwner(id, callerId, order) : this.orderHere(id, callerId, order);
  }

  /** Ends a tournament where it stands, and closes the tables of its undecided pairings. It is safe to repeat. */
  async end(id: string): Promise<Refusal | undefined> {
    return (await this.cache.load(id)) ? this.endAtOwner(id) : NO_TOURNAMENT;
  }

  /** Ends the tournaments that this player organises and no other person has a place in. */
  async endThoseLeftTo(playerId: string): Promise<Refusal | undefined> {
    for (const id of await organisedBy(this.services.store.queries, playerId)) {
      const { entrants } = (await this.cache.load(id))!.actual;
      if (entrants.some((entrant) => !entrant.skill && entrant.id !== playerId && !hasLeft(entrant)))
        continue;
      const refusal = await this.endAtOwner(id);
      if (refusal) return refusal;
    }
    return undefined;
  }

  private endHere(id: string): Promise<undefined> {
    return this.clerk.inTurn(id, async () => {
      for (;;) {
        const { stored, actual } = (await this.cache.load(id))!;
        if (phaseOf(actual) === 'finished') return void (await this.scheduler.closeTables(actual));
        await this.clerk.append(stored, [{ type: 'ended' }]);
      }
    });
  }

  private orderHere(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    return this.clerk.inTurn(id, async () => {
      for (;;) {
        const snapshot = await this.cache.load(id);
        const outcome = snapshot ? await this.carryOut(snapshot, callerId, order) : NO_TOURNAMENT;
        if (outcome) return outcome === true ? undefined : outcome;
      }
    });
  }

  /** Resolves to false if another process wrote first. */
  private async carryOut(sides: Snapshot, callerId: string, order: Order): Promise<boolean | Refusal> {
    const { stored } = sides;
    if (order.action === 'join' && order.key !== stored.joinKey) return WRONG_KEY;
    const facts = factsFor(sides, callerId, order, newLink);
    if (facts instanceof Refusal) return facts;
    if (order.action === 'start') {
      const removals = await this.clerk.removals(sides.actual);
      // The order is then weighed again, since too few players may be left.
      if (removals.length > 0) return this.clerk.append(stored, removals).then(() => false);
      const runner = await this.scheduler.runnerOf(stored.id);
      if (!runner) return MOVING;
      await runner.inspect(sides.actual);
      return runner.isInLine(sides.actual) ? this.clerk.beginRound(stored, facts) : BUSY;
    }
    const resumes = order.action === 'pause' && !order.on;
    if (stored.facts.length >= MAX_FACTS && isOrganisers(order) && !resumes) return TOO_MANY;
    return facts.length === 0 || this.clerk.append(stored, facts);
  }
}
