import type { Entry } from '../../shared/game/entry.ts';
import type { Queries } from './schema.ts';

/** The right to write to a match. It lapses when another room claims the match. */
export interface Claim {
  matchId: string;
  epoch: number;
}

export interface Append {
  claim: Claim;
  /** The first entry of a log is 1. */
  seq: number;
  entry: Entry;
}

/** Appends the entries whose claims still hold, and returns them. */
export async function appendEntries(
  transaction: Queries,
  lock: boolean,
  appends: Append[],
): Promise<Set<Append>> {
  if (appends.length === 0) return new Set();
  const live = await transaction
    .selectFrom('matches')
    .select(['id', 'epoch'])
    .where(
      'id',
      'in',
      appends.map(({ claim }) => claim.matchId),
    )
    .where('result', 'is', null)
    .$if(lock, (query) => query.forShare())
    .execute();
  const epochs = new Map(live.map(({ id, epoch }) => [id, epoch]));
  const accepted = appends.filter(({ claim }) => epochs.get(claim.matchId) === claim.epoch);
  if (accepted.length > 0) await insertEntries(transaction, accepted);
  return new Set(accepted);
}

export async function insertEntries(transaction: Queries, appends: Append[]): Promise<void> {
  const now = Date.now();
  await transaction
    .insertInto('entries')
    .values(
      appends.map(({ claim, seq, entry }) => ({
        match_id: claim.matchId,
        seq,
        stored_at: now,
        body: JSON.stringify(entry),
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
