import { LRUCache } from 'lru-cache';
import { type Bulletin, makeBulletin } from '../../shared/tournaments/bulletin.ts';
import { prepareJson, type PreparedJson } from '../http/prepared-json.ts';
import type { Queries } from '../store/schema.ts';
import { loadWatchLinks } from '../store/tournaments.ts';
import type { TournamentCache } from './cache.ts';
import { loadRoster } from './roster.ts';

const FRESH_MS = 1000;
const KEPT_EDITIONS = 200;

export interface Edition {
  bulletin: Bulletin;
  json: PreparedJson;
  /** The standings, once someone has asked for them. */
  csv?: string;
}

/** Makes each tournament's bulletin once a second at most, however many people are reading it. */
export class Press {
  private readonly editions = new LRUCache<string, Promise<Edition | undefined>>({
    max: KEPT_EDITIONS,
    ttl: FRESH_MS,
    memoMethod: (id) => this.print(id),
  });
  private readonly db: Queries;
  private readonly cache: TournamentCache;

  constructor(db: Queries, cache: TournamentCache) {
    this.cache = cache;
    this.db = db;
  }

  isFresh(id: string): boolean {
    return this.editions.has(id);
  }

  latest(id: string): Promise<Edition | undefined> {
    return this.editions.memo(id);
  }

  /** So that whoever has just changed something sees it. */
  discard(id: string): void {
    this.editions.delete(id);
  }

  private async print(id: string): Promise<Edition | undefined> {
    const { shown } = (await this.cache.load(id)) ?? {};
    if (!shown) return undefined;
    const round = shown.ended ? [] : (shown.rounds.at(-1) ?? []);
    const open = round.flatMap(({ tableId, decision }) => (decision ? [] : tableId!));
    const watchLinks = await loadWatchLinks(this.db, open);
    const bulletin = makeBulletin(shown, await loadRoster(this.db, shown), watchLinks);
    return { bulletin, json: await prepareJson(bulletin) };
  }
}
