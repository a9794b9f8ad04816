import { LRUCache } from 'lru-cache';
import { type PublicTournament, publicTournamentOf } from '../../shared/tournaments/public-tournament.ts';
import { type PreparedJson, prepareJson } from '../platform/replies.ts';
import type { Queries } from '../platform/schema.ts';
import type { TournamentLog } from './log.ts';
import { loadRoster, loadWatchLinks } from './store.ts';

const FRESH_MS = 1000;
const KEPT_VIEWS = 200;

export interface TournamentView {
  published: PublicTournament;
  json: PreparedJson;
  /** The standings as CSV, cached on the first request for them. */
  csv?: string;
}

/** Caches each tournament's public view for a second, so that many readers share the cost of building it. */
export class TournamentViews {
  private readonly views = new LRUCache<string, Promise<TournamentView | undefined>>({
    max: KEPT_VIEWS,
    ttl: FRESH_MS,
    memoMethod: (id) => this.build(id),
  });
  private readonly db: Queries;
  private readonly log: TournamentLog;

  constructor(db: Queries, log: TournamentLog) {
    this.log = log;
    this.db = db;
  }

  isFresh(id: string): boolean {
    return this.views.has(id);
  }

  latest(id: string): Promise<TournamentView | undefined> {
    return this.views.memo(id);
  }

  /** Drops the cached view, so that a player who has just changed the tournament sees the change. */
  discard(id: string): void {
    this.views.delete(id);
  }

  private async build(id: string): Promise<TournamentView | undefined> {
    const { shown } = (await this.log.load(id)) ?? {};
    if (!shown) return undefined;
    const round = shown.ended ? [] : (shown.rounds.at(-1) ?? []);
    const open = round.flatMap(({ tableId, decision }) => (decision ? [] : tableId!));
    const watchLinks = await loadWatchLinks(this.db, open);
    const published = publicTournamentOf(shown, await loadRoster(this.db, shown), watchLinks);
    return { published, json: await prepareJson(published) };
  }
}
