import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import { dated, type Fact, publicPart } from '../../shared/tournaments/facts.ts';
import type { Order } from '../../shared/tournaments/formats.ts';
import { isOrganisers, type Sides, weigh } from '../../shared/tournaments/orders.ts';
import { derive, nextRoundAt, phaseOf } from '../../shared/tournaments/tournament.ts';
import { type Job, MOVING } from '../cluster/owners.ts';
import { newLink } from '../ids.ts';
import type { Services } from '../services.ts';
import {
  activeTournaments,
  appendFacts,
  loadTournament,
  restTournament,
  type StoredTournament,
} from '../store/tournaments.ts';
import type { Table } from '../tables/table.ts';
import { planRound } from './next-round.ts';
import { type Floor, Referee } from './referee.ts';

/** Far more than the largest event needs. Past it, the organiser can only start rounds and resume. */
const MAX_FACTS = 10_000;
const STOP_MS = 1000;

export const NO_TOURNAMENT = new Refusal(
  'not_found',
  'No tournament has this link. Check that it was copied whole.',
);
const WRONG_KEY = new Refusal('forbidden', "Joining needs the organiser's invitation link.");
const TOO_MANY = new Refusal('too_large', `A tournament records at most ${MAX_FACTS} changes.`);
const BUSY = new Refusal('unavailable', "The last round's tables are still closing. Try again.");

/** Runs every tournament: it carries out orders, and at each beat does whatever the stored facts make due. */
export class Director {
  /** The end of each tournament's line of tasks. The store would refuse a clash, and this saves the retries. */
  private readonly lines = new Map<string, Promise<unknown>>();
  /** For the tournaments that this process runs. */
  private readonly referees = new Map<string, { referee: Referee; release: () => void }>();
  private readonly orderAtOwner: Job<[string, Order], undefined>;
  private readonly stopping = new AbortController();
  private beating: Promise<void> | undefined;

  constructor(
    private readonly services: Services,
    private readonly floor: Floor,
  ) {
    this.orderAtOwner = services.site.owners.route('order', 'tournament', (...args) =>
      this.orderHere(...args),
    );
  }

  start(): void {
    this.beating = this.beat();
  }

  /** A task that an outage holds up is left to the store, which ends it as it closes. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.race([this.beating, delay(STOP_MS, 0, { ref: false })]);
  }

  async order(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    // Only a start needs the referee. An id that names nothing is not worth a lease.
    const atOwner = order.action === 'start' && (await loadTournament(this.services.store.queries, id));
    return atOwner ? this.orderAtOwner(id, callerId, order) : this.orderHere(id, callerId, order);
  }

  private orderHere(id: string, callerId: string, order: Order): Promise<Refusal | undefined> {
    return this.inTurn(id, async () => {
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
      const referee = await this.refereeOf(stored.id);
      if (!referee) return MOVING;
      await referee.inspect(sides.actual);
      return referee.isInLine(sides.actual) ? this.beginRound(stored, facts) : BUSY;
    }
    const resumes = order.action === 'pause' && !order.on;
    if (stored.facts.length >= MAX_FACTS && isOrganisers(order) && !resumes) return TOO_MANY;
    return facts.length === 0 || this.append(stored, facts);
  }

  private async beat(): Promise<void> {
    const { store, timing, log } = this.services;
    const { signal } = this.stopping;
    while (await delay(timing.tournamentBeatMs, true, { signal }).catch(() => false)) {
      const ids = store.journal.stalled
        ? []
        : await activeTournaments(store.queries).catch((): string[] => []);
      for (const id of this.referees.keys()) if (!ids.includes(id)) this.dismiss(id);
      for (const id of ids) {
        await this.inTurn(id, () => this.advance(id)).catch((error: unknown) => {
          this.dismiss(id);
          if (!signal.aborted) log.error({ err: error, tournamentId: id }, 'A tournament could not go on.');
        });
      }
    }
  }

  private async advance(id: string): Promise<unknown> {
    const referee = !this.stopping.signal.aborted && (await this.refereeOf(id));
    if (!referee) return;
    const { queries, journal } = this.services.store;
    const stored = (await loadTournament(queries, id))!;
    const { actual, shown } = sidesOf(stored);
    const forfeits = await referee.inspect(actual);
    if (forfeits.length > 0) return this.append(stored, forfeits);
    if (!referee.isInLine(actual)) return;

    const startsAt = nextRoundAt(actual);
    // Pairings would give the last round's results away, so they wait until those are public.
    if (startsAt !== undefined)
      return startsAt <= Date.now() && phaseOf(shown) === 'break' && this.beginRound(stored);
    if (phaseOf(actual) !== 'playing' || actual.paused)
      return journal.run((transaction) => restTournament(transaction, stored));
  }

  private async beginRound(stored: StoredTournament, first: Fact[] = []): Promise<boolean> {
    const { facts, tables } = await planRound(this.services.store.queries, stored);
    return this.append(stored, [...first, ...facts], tables);
  }

  private append(stored: StoredTournament, facts: Fact[], tables: Table[] = []): Promise<boolean> {
    const batch = dated(facts, stored.settings, Date.now());
    return this.services.store.journal.run((transaction) => appendFacts(transaction, stored, batch, tables));
  }

  /** Resolves to nothing if another process runs the tournament. */
  private async refereeOf(id: string): Promise<Referee | undefined> {
    if (!this.referees.has(id)) {
      const release = await this.services.site.owners.acquire(`tournament:${id}`, () => this.dismiss(id));
      if (release) this.referees.set(id, { referee: new Referee(this.services, this.floor), release });
    }
    return this.referees.get(id)?.referee;
  }

  private dismiss(id: string): void {
    this.referees.get(id)?.release();
    this.referees.delete(id);
  }

  private inTurn<T>(id: string, task: () => Promise<T>): Promise<T> {
    const outcome = Promise.resolve(this.lines.get(id)).then(task);
    const line: Promise<unknown> = outcome
      .catch(() => undefined)
      .then(() => this.lines.get(id) === line && this.lines.delete(id));
    this.lines.set(id, line);
    return outcome;
  }
}

function sidesOf(stored: StoredTournament): Sides {
  return { actual: derive(stored), shown: derive(publicPart(stored, Date.now())) };
}
