import { dated, type Fact } from '../../shared/tournaments/facts.ts';
import { hasLeft, type Tournament } from '../../shared/tournaments/tournament.ts';
import { KeyedQueue } from '../keyed-queue.ts';
import { steadyClock } from '../steady-clock.ts';
import type { Store } from '../store/store.ts';
import { appendFacts, playersInGoodStanding, type StoredTournament } from '../store/tournaments.ts';
import type { Table } from '../tables/table.ts';
import { planRound } from './next-round.ts';

/** Adds to tournaments' logs. A write resolves to false if another process wrote first. */
export class Clerk {
  /** The store would refuse a clash between two tasks for one tournament, and taking turns saves the retries. */
  private readonly turns = new KeyedQueue();
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  async beginRound(stored: StoredTournament, first: Fact[] = []): Promise<boolean> {
    const { facts, tables } = await planRound(this.store.queries, stored);
    return this.append(stored, [...first, ...facts], tables);
  }

  /** The facts that take banned and deleted players out. They are added before a round is paired. */
  async removals(tournament: Tournament): Promise<Fact[]> {
    const ids = tournament.entrants
      .filter((entrant) => !entrant.skill && !hasLeft(entrant))
      .map(({ id }) => id);
    const allowed = await playersInGoodStanding(this.store.queries, ids);
    return tournament.entrants.flatMap(({ id }, player): Fact | [] =>
      ids.includes(id) && !allowed.has(id) ? { type: 'left', player, how: 'removed' } : [],
    );
  }

  append(stored: StoredTournament, facts: Fact[], tables: Table[] = []): Promise<boolean> {
    const batch = dated(facts, stored.settings, steadyClock.now());
    return this.store.writes.run((transaction) => appendFacts(transaction, stored, batch, tables));
  }

  inTurn<T>(id: string, task: () => Promise<T>): Promise<T> {
    return this.turns.run(id, task);
  }
}
