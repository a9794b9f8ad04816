import { Refusal } from '../../shared/game/refusal.ts';
import { Batches } from '../batches.ts';
import type { Owners } from '../cluster/owners.ts';
import type { Table } from '../tables/table.ts';
import type { Claim } from './entries.ts';
import { claimMatches, readMatches, type StoredMatch } from './matches.ts';
import type { Store } from './store.ts';
import { readTable, salvageTable } from './tables.ts';

const DAMAGED_TABLE = new Refusal('bad_log', "Its table's record is damaged.");

export interface Takeover {
  table: Table;
  /** If its latest match is live. */
  claim?: Claim;
  stored?: StoredMatch;
}

/** Loads tables and claims their live matches. After a restart that is every one at once, so it goes in batches. */
export class Takeovers {
  private readonly queries;
  private readonly tables;
  private readonly claims;
  private readonly matches;

  constructor({ queries, writes }: Store, owners: Owners) {
    this.queries = queries;
    this.tables = new Batches(async (ids) => {
      const rows = await queries.selectFrom('tables').selectAll().where('id', 'in', ids).execute();
      return new Map(rows.map((row) => [row.id, row]));
    });
    this.claims = new Batches((tableIds) =>
      writes.run(async (transaction) =>
        claimMatches(transaction, await owners.pin(transaction, 'play', tableIds)),
      ),
    );
    this.matches = new Batches((ids) => readMatches(queries, ids));
  }

  async take(tableId: string): Promise<Takeover> {
    const first = await this.read(tableId);
    if (first.table.matchId === '') return { table: first.table };
    // Claiming comes first, so that the previous owner cannot add to the log after it has been read.
    const claim = await this.claims.get(tableId);
    // The previous owner may have stored a result meanwhile, which changes the table.
    const { table, sound } = claim ? first : await this.read(tableId);
    const stored = (await this.matches.get(table.matchId))?.();
    return { table, claim, stored: stored && !sound ? { ...stored, recording: DAMAGED_TABLE } : stored };
  }

  private async read(tableId: string): Promise<{ table: Table; sound: boolean }> {
    const row = await this.tables.get(tableId);
    if (!row) throw new Error(`Table ${tableId} is missing from the store.`);
    const table = readTable(row);
    return { table: table ?? (await salvageTable(this.queries, row)), sound: table !== undefined };
  }
}
