import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { noContest } from '../../shared/game/result.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { type Append, claimMatches, finishMatch, loadMatch, type MatchHooks } from './match-store.ts';
import { restoreMatch } from './restore.ts';
import { loadTable, readTable } from './table-store.ts';
import { finishedNow, people, soloSeatOf, type Table } from './table.ts';

/** `abandon` leaves a match with no result. `away` resigns for a solo game's player, so that their score counts. */
type Ending = 'abandon' | 'away';

/** Closes a table permanently. It ends any live match, and returns that match's id. */
export async function closeTable(
  transaction: Queries,
  tableId: string,
  ending: Ending,
  hooks: MatchHooks[],
): Promise<string | undefined> {
  const matchId = await endMatch(transaction, tableId, ending, hooks);
  await transaction
    .updateTable('tables')
    .set({ closed_at: steadyClock.now() })
    .where('id', '=', tableId)
    .execute();
  return matchId;
}

/**
 * Ends a table's live match, and returns its id. Claiming the match blocks further writes by the room that has it, so
 * this works without a room, and even if that room is never notified.
 */
export async function endMatch(
  transaction: Queries,
  tableId: string,
  ending: Ending,
  hooks: MatchHooks[],
): Promise<string | undefined> {
  const claim = (await claimMatches(transaction, [tableId])).get(tableId);
  if (!claim) return undefined;
  const table = await loadTable(transaction, tableId);
  const match = await restoreMatch(await loadMatch(transaction, claim.matchId));
  let last: Append | undefined;
  if (!(match instanceof Refusal || match.result)) {
    const after = match.seq;
    const resignation = ending === 'away' ? resignAway(match, soloSeatOf(table)) : [];
    last = { claim, after, entries: [...resignation, ...abandon(match)] };
  }
  const result = match instanceof Refusal ? noContest('void') : match.result!;
  await finishMatch(transaction, { ...finishedNow(table, result), claim, last }, hooks);
  return claim.matchId;
}

/** The tables with a live match at which this player is the only person. */
export async function tablesWithOnly(db: Queries, playerId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('table_members')
    .innerJoin('tables', 'tables.id', 'table_members.table_id')
    .innerJoin('matches', 'matches.table_id', 'tables.id')
    .selectAll('tables')
    .where('player_id', '=', playerId)
    .where('result', 'is', null)
    .execute();
  const isTheirs = (table: Table | undefined): boolean =>
    table?.house.host?.id === playerId && people(table).every(({ id }) => id === playerId);
  return rows.filter((row) => isTheirs(readTable(row))).map(({ id }) => id);
}

/** Resigns for the absent player. It returns no entry if they had already resigned and only bots were playing. */
function resignAway(match: Match, seat: number | undefined): Entry[] {
  if (seat === undefined) return [];
  const entry: Entry = { at: match.time, seat, event: 'resign', away: true };
  return match.apply(entry) ? [] : [entry];
}

/** Ends the match at its last stored moment, after any time-out that was due in that same moment. */
function abandon(match: Match): Entry[] {
  if (match.result) return [];
  const at = match.time;
  const entry: Entry = { at, event: match.deadline > at ? 'abandon' : 'timeout' };
  const refusal = match.apply(entry);
  if (refusal) throw new RangeError(`A match could not be abandoned: ${refusal.message}`);
  return [entry, ...abandon(match)];
}
