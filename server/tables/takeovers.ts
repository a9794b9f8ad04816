import { sql } from 'kysely';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Owners } from '../cluster/node.ts';
import { batchLoader } from '../platform/batch-loader.ts';
import type { Queries } from '../platform/schema.ts';
import type { Store } from '../platform/store.ts';
import { type Claim, claimMatches, readMatches, type StoredMatch } from './match-store.ts';
import { readTable, salvageTable } from './table-store.ts';
import type { Table } from './table.ts';

const DAMAGED_TABLE = new Refusal('bad_log', "Its table's record is damaged.");

export interface Takeover {
  table: Table;
  /** Present if the table's latest match is live. */
  claim?: Claim;
  stored?: StoredMatch;
}

/** Loads tables and claims their live matches. Queries are batched, because a restart loads all of them at once. */
export class Takeovers {
  private readonly queries;
  private readonly tables;
  private readonly claims;
  private readonly matches;

  constructor({ queries, writes }: Store, owners: Owners) {
    this.queries = queries;
    this.tables = batchLoader(async (ids) => {
      const rows = await queries.selectFrom('tables').selectAll().where('id', 'in', ids).execute();
      return new Map(rows.map((row) => [row.id, row]));
    });
    this.claims = batchLoader((tableIds) =>
      writes.run(async (transaction) =>
        claimMatches(transaction, await owners.pin(transaction, 'play', tableIds)),
      ),
    );
    this.matches = batchLoader((ids) => readMatches(queries, ids));
  }

  async take(tableId: string): Promise<Takeover> {
    const first = await this.read(tableId);
    if (first.table.matchId === '') return { table: first.table };
    // Claiming comes first, so that the previous owner cannot add to the log after it has been read.
    const claim = await this.claims.load(tableId);
    // The previous owner may have stored a result meanwhile, which changes the table.
    const { table, sound } = claim ? first : await this.read(tableId);
    const stored = (await this.matches.load(table.matchId))?.();
    return { table, claim, stored: stored && !sound ? { ...stored, recording: DAMAGED_TABLE } : stored };
  }

  private async read(tableId: string): Promise<{ table: Table; sound: boolean }> {
    const row = await this.tables.load(tableId);
    if (!row) throw new Error(`Table ${tableId} is missing from the store.`);
    const table = readTable(row);
    return { table: table ?? (await salvageTable(this.queries, row)), sound: table !== undefined };
  }
}

/** The tables with a live match that no process serves. */
export async function unservedTables(db: Queries): Promise<string[]> {
  const rows = await db
    .selectFrom('matches')
    .leftJoin('leases', (join) => join.on('leases.name', '=', sql<string>`'play:' || matches.table_id`))
    .select('table_id')
    .where('result', 'is', null)
    .where('suspended_at', 'is', null)
    .where('leases.name', 'is', null)
    .execute();
  return rows.map((row) => row.table_id);
}
