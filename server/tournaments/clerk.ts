import { dated, type Fact, publicPart } from '../../shared/tournaments/facts.ts';
import type { Sides } from '../../shared/tournaments/orders.ts';
import { derive } from '../../shared/tournaments/tournament.ts';
import type { Store } from '../store/store.ts';
import { appendFacts, type StoredTournament } from '../store/tournaments.ts';
import type { Table } from '../tables/table.ts';
import { planRound } from './next-round.ts';

/** Adds to tournaments' logs. A write resolves to false if another process wrote first. */
export class Clerk {
  /** The end of each tournament's line of tasks. The store would refuse a clash, and this saves the retries. */
  private readonly lines = new Map<string, Promise<unknown>>();
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  async beginRound(stored: StoredTournament, first: Fact[] = []): Promise<boolean> {
    const { facts, tables } = await planRound(this.store.queries, stored);
    return this.append(stored, [...first, ...facts], tables);
  }

  append(stored: StoredTournament, facts: Fact[], tables: Table[] = []): Promise<boolean> {
    const batch = dated(facts, stored.settings, Date.now());
    return this.store.journal.run((transaction) => appendFacts(transaction, stored, batch, tables));
  }

  inTurn<T>(id: string, task: () => Promise<T>): Promise<T> {
    const outcome = Promise.resolve(this.lines.get(id)).then(task);
    const line: Promise<unknown> = outcome
      .catch(() => undefined)
      .then(() => this.lines.get(id) === line && this.lines.delete(id));
    this.lines.set(id, line);
    return outcome;
  }
}

export function sidesOf(stored: StoredTournament): Sides {
  return { actual: derive(stored), shown: derive(publicPart(stored, Date.now())) };
}
