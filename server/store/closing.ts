import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { noContest } from '../../shared/game/result.ts';
import { restoreMatch } from '../matches/restore.ts';
import { concluded } from '../tables/table.ts';
import { claimMatches, finishMatch, loadMatch } from './matches.ts';
import type { Queries } from './schema.ts';
import { loadTable } from './tables.ts';

/**
 * Closes a table for good, and abandons its live match, whose id it returns. Claiming the match shuts out whichever
 * room has it, so this needs no room, and holds even if that room never hears of it.
 */
export async function closeTable(transaction: Queries, tableId: string): Promise<string | undefined> {
  const claim = (await claimMatches(transaction, [tableId])).get(tableId);
  if (claim) {
    const match = restoreMatch(await loadMatch(transaction, claim.matchId));
    const last =
      match instanceof Refusal || match.result
        ? undefined
        : { claim, after: match.seq, entries: abandon(match) };
    const result = match instanceof Refusal ? noContest('void') : match.result!;
    const ending = concluded(await loadTable(transaction, tableId), result);
    await finishMatch(transaction, { ...ending, claim, last });
  }
  await transaction.updateTable('tables').set({ closed_at: Date.now() }).where('id', '=', tableId).execute();
  return claim?.matchId;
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
