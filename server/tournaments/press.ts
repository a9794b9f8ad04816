import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { type Bulletin, makeBulletin } from '../../shared/tournaments/bulletin.ts';
import { publicPart } from '../../shared/tournaments/facts.ts';
import { derive } from '../../shared/tournaments/tournament.ts';
import type { Queries } from '../store/schema.ts';
import { loadTournament, loadWatchLinks } from '../store/tournaments.ts';
import { loadRoster } from './roster.ts';

const FRESH_MS = 1000;
const KEPT_EDITIONS = 200;

export interface Edition {
  bulletin: Bulletin;
  json: string;
  gzipped: Buffer;
  tag: string;
}

/** Makes each tournament's bulletin once a second at most, however many people are reading it. */
export class Press {
  private readonly editions = new LRUCache<string, Promise<Edition | undefined>>({
    max: KEPT_EDITIONS,
    ttl: FRESH_MS,
    memoMethod: (id) => this.print(id),
  });
  private readonly db: Queries;

  constructor(db: Queries) {
    this.db = db;
  }

  latest(id: string): Promise<Edition | undefined> {
    return this.editions.memo(id);
  }

  /** So that whoever has just changed something sees it. */
  discard(id: string): void {
    this.editions.delete(id);
  }

  private async print(id: string): Promise<Edition | undefined> {
    const stored = await loadTournament(this.db, id);
    if (!stored) return undefined;
    const shown = derive(publicPart(stored, Date.now()));
    const open = (shown.rounds.at(-1) ?? []).flatMap(({ tableId, decision }) => (decision ? [] : tableId!));
    const watchLinks = await loadWatchLinks(this.db, open);
    const bulletin = makeBulletin(shown, await loadRoster(this.db, shown), watchLinks);
    const json = JSON.stringify(bulletin);
    return { bulletin, json, gzipped: await promisify(gzip)(json), tag: `W/"${hash('sha1', json)}"` };
  }
}
