import { LRUCache } from 'lru-cache';
import { publicPart } from '../../shared/tournaments/facts.ts';
import type { TournamentState } from '../../shared/tournaments/orders.ts';
import { derive } from '../../shared/tournaments/tournament.ts';
import { steadyClock } from '../steady-clock.ts';
import type { Queries } from '../store/schema.ts';
import { hasChanged, loadTournament, type StoredTournament } from '../store/tournaments.ts';

/** Counted in facts and games. */
const CACHE_SIZE = 200_000;

export interface Snapshot extends TournamentState {
  stored: StoredTournament;
}

interface Cached extends Snapshot {
  /** When spectators next learn something, which outdates `shown`. */
  shownUntil: number;
}

/** Keeps tournaments derived. Each load still asks the store whether there is news, so none is ever stale. */
export class TournamentCache {
  private readonly cache = new LRUCache<string, Cached>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ stored }) => 10 + stored.facts.length + stored.games.length,
  });
  private readonly db: Queries;

  constructor(db: Queries) {
    this.db = db;
  }

  async load(id: string): Promise<Snapshot | undefined> {
    const cached = this.cache.get(id);
    // A round begins only once the tables of the last are closed, so no earlier table can have a new game.
    const tableIds = cached?.actual.rounds.at(-1)?.flatMap(({ tableId }) => tableId ?? []) ?? [];
    const current = cached && !(await hasChanged(this.db, cached.stored, tableIds)) ? cached : undefined;
    const now = steadyClock.now();
    if (current && now < current.shownUntil) return current;

    const stored = current?.stored ?? (await loadTournament(this.db, id));
    if (!stored) return undefined;
    const actual = current?.actual ?? derive(stored);
    const shownUntil = nextDisclosure(stored, now);
    const shown = shownUntil === Infinity ? actual : derive(publicPart(stored, now));
    const snapshot = { stored, actual, shown, shownUntil };
    this.cache.set(id, snapshot);
    return snapshot;
  }
}

function nextDisclosure({ facts, games }: StoredTournament, now: number): number {
  const times = [
    ...facts.map(({ publicAt }) => publicAt),
    ...games.flatMap(({ shownAt, end }) => [shownAt, end?.publicAt ?? 0]),
  ];
  return times.reduce((next, time) => (time > now ? Math.min(next, time) : next), Infinity);
}
