import { Refusal } from '../../shared/game/refusal.ts';
import { dated } from '../../shared/tournaments/facts.ts';
import { factsFor, isOrganisers } from '../../shared/tournaments/orders.ts';
import { BREAK_SECONDS, type Order } from '../../shared/tournaments/schemas.ts';
import { derive, hasLeft, phaseOf } from '../../shared/tournaments/tournament.ts';
import { type Job, MOVING } from '../cluster/node.ts';
import { newLink } from '../platform/ids.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { TableServices } from '../tables/table-service.ts';
import type { LoadedTournament, TournamentLog } from './log.ts';
import type { TournamentScheduler } from './scheduler.ts';
import { appendFacts, loadTournament, organisedBy } from './store.ts';

/** Far more facts than the largest tournament needs. Past this, the organiser can only start rounds and resume. */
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
  private readonly services: TableServices;
  private readonly log: TournamentLog;
  private readonly scheduler: TournamentScheduler;

  constructor(services: TableServices, log: TournamentLog, scheduler: TournamentScheduler) {
    this.endAtOwner = services.node.owners.route('end', 'tournament', (id) => this.endHere(id));
    this.services = services;
    this.log = log;
    this.scheduler = scheduler;
    this.orderAtOwner = services.node.owners.route('order', 'tournament', (...args) =>
      this.orderHere(...args),
    );
  }

  async order(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    // Only a start needs the owning process's RoundRunner. The load avoids taking a lease on an id that does not exist.
    const atOwner = order.action === 'start' && (await this.log.load(id));
    return atOwner ? this.orderAtOwner(id, callerId, order) : this.orderHere(id, callerId, order);
  }

  /** Ends a tournament early, and closes the tables of its undecided pairings. It is safe to repeat. */
  async end(id: string): Promise<Refusal | undefined> {
    return (await this.log.load(id)) ? this.endAtOwner(id) : NO_TOURNAMENT;
  }

  /** Ends each tournament that this player organises, unless another person is still entered in it. */
  async endOrganisedBy(playerId: string): Promise<Refusal | undefined> {
    for (const id of await organisedBy(this.services.store.queries, playerId)) {
      const { entrants } = (await this.log.load(id))!.actual;
      if (entrants.some((entrant) => !entrant.skill && entrant.id !== playerId && !hasLeft(entrant)))
        continue;
      const refusal = await this.endAtOwner(id);
      if (refusal) return refusal;
    }
    return undefined;
  }

  /** Makes this organiser's started tournaments continue automatically, after the organiser is banned or deleted. */
  async release(organiserId: string): Promise<void> {
    const { queries, writes } = this.services.store;
    for (const id of await organisedBy(queries, organiserId))
      while (!(await writes.run((transaction) => resumeWithoutOrganiser(transaction, id))));
  }

  private endHere(id: string): Promise<undefined> {
    return this.log.turns.run(id, async () => {
      for (;;) {
        const { stored, actual } = (await this.log.load(id))!;
        if (phaseOf(actual) === 'finished') return void (await this.scheduler.closeTables(actual));
        await this.log.append(stored, [{ type: 'ended' }]);
      }
    });
  }

  private orderHere(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    return this.log.turns.run(id, async () => {
      for (;;) {
        const loaded = await this.log.load(id);
        const outcome = loaded ? await this.carryOut(loaded, callerId, order) : NO_TOURNAMENT;
        if (outcome) return outcome === true ? undefined : outcome;
      }
    });
  }

  /** Resolves to false if another process wrote first. */
  private async carryOut(
    loaded: LoadedTournament,
    callerId: string,
    order: Order,
  ): Promise<boolean | Refusal> {
    const { stored } = loaded;
    if (order.action === 'join' && order.key !== stored.joinKey) return WRONG_KEY;
    const facts = factsFor(loaded, callerId, order, newLink);
    if (facts instanceof Refusal) return facts;
    if (order.action === 'start') {
      const removals = await this.log.removals(loaded.actual);
      // Returning false makes the caller check the order again, because too few players may be left.
      if (removals.length > 0) return this.log.append(stored, removals).then(() => false);
      const runner = await this.scheduler.runnerOf(stored.id);
      if (!runner) return MOVING;
      await runner.advance(loaded.actual);
      return runner.isUpToDate(loaded.actual) ? this.log.beginRound(stored, facts) : BUSY;
    }
    const resumes = order.action === 'pause' && !order.on;
    if (stored.facts.length >= MAX_FACTS && isOrganisers(order) && !resumes) return TOO_MANY;
    return facts.length === 0 || this.log.append(stored, facts);
  }
}

/**
 * Unpauses a started tournament and makes its rounds start on a timer. Returns false if another process wrote first.
 */
async function resumeWithoutOrganiser(transaction: Queries, id: string): Promise<boolean> {
  const stored = (await loadTournament(transaction, id))!;
  const { settings } = stored;
  const tournament = derive(stored);
  const waitsForOrganiser = tournament.paused || settings.breakSeconds === null;
  if (!waitsForOrganiser || ['registration', 'finished'].includes(phaseOf(tournament))) return true;

  // Appending this fact also marks the tournament active for the scheduler, and restarts the break from now.
  const resumption = dated([{ type: 'paused', on: false }], settings, steadyClock.now());
  if (!(await appendFacts(transaction, stored, resumption, []))) return false;
  await transaction
    .updateTable('tournaments')
    .set({ settings: JSON.stringify({ ...settings, breakSeconds: settings.breakSeconds ?? BREAK_SECONDS }) })
    .where('id', '=', id)
    .execute();
  return true;
}
