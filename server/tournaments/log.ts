import { LRUCache } from 'lru-cache';
import { dated, type Fact, publicPart } from '../../shared/tournaments/facts.ts';
import type { TournamentState } from '../../shared/tournaments/orders.ts';
import { derive, hasLeft, type Tournament } from '../../shared/tournaments/tournament.ts';
import { KeyedQueue } from '../platform/keyed-queue.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { Store } from '../platform/store.ts';
import type { Table } from '../tables/table.ts';
import { planRound } from './next-round.ts';
import {
  appendFacts,
  hasChanged,
  loadTournament,
  playersInGoodStanding,
  type StoredTournament,
} from './store.ts';

/** The cache's capacity, as a total number of facts and games. */
const CACHE_SIZE = 200_000;

export interface LoadedTournament extends TournamentState {
  stored: StoredTournament;
}

interface Cached extends LoadedTournament {
  /** The time at which the next delayed fact or game becomes public, and `shown` must be derived again. */
  shownUntil: number;
}

/** Reads and appends to each tournament's log of facts. A write resolves to false if another process wrote first. */
export class TournamentLog {
  /** Runs each tournament's tasks one at a time. Concurrent writes would be safe, but would conflict and be retried. */
  readonly turns = new KeyedQueue();
  private readonly cache = new LRUCache<string, Cached>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ stored }) => 10 + stored.facts.length + stored.games.length,
  });
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  /** Deriving a tournament is costly, so it is cached. Each load checks the database for changes, so none is stale. */
  async load(id: string): Promise<LoadedTournament | undefined> {
    const cached = this.cache.get(id);
    // Only the latest round's tables can have a new game, because a round begins after the earlier ones have closed.
    const tableIds = cached?.actual.rounds.at(-1)?.flatMap(({ tableId }) => tableId ?? []) ?? [];
    const current =
      cached && !(await hasChanged(this.store.queries, cached.stored, tableIds)) ? cached : undefined;
    const now = steadyClock.now();
    if (current && now < current.shownUntil) return current;

    const stored = current?.stored ?? (await loadTournament(this.store.queries, id));
    if (!stored) return undefined;
    const actual = current?.actual ?? derive(stored);
    const shownUntil = nextDisclosure(stored, now);
    const shown = shownUntil === Infinity ? actual : derive(publicPart(stored, now));
    const loaded = { stored, actual, shown, shownUntil };
    this.cache.set(id, loaded);
    return loaded;
  }

  async beginRound(stored: StoredTournament, first: Fact[] = []): Promise<boolean> {
    const { facts, tables } = await planRound(this.store.queries, stored);
    return this.append(stored, [...first, ...facts], tables);
  }

  /** Returns the facts that remove banned and deleted players. They are appended before a round is paired. */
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
}

function nextDisclosure({ facts, games }: StoredTournament, now: number): number {
  const times = [
    ...facts.map(({ publicAt }) => publicAt),
    ...games.flatMap(({ shownAt, end }) => [shownAt, end?.publicAt ?? 0]),
  ];
  return times.reduce((next, time) => (time > now ? Math.min(next, time) : next), Infinity);
}
