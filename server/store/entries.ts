import { CompiledQuery } from 'kysely';
import type { Entry } from '../../shared/game/entry.ts';
import type { Queries } from './schema.ts';

/** The right to write to a match. It lapses when another room claims the match. */
export interface Claim {
  matchId: string;
  epoch: number;
}

/** Entries that are stored together or not at all. */
export interface Append {
  claim: Claim;
  /** How many entries the log had before these. */
  after: number;
  entries: Entry[];
}

/** One statement for any number of entries, since building and binding a query each time costs more than running it. */
const appendText = (postgres: boolean): string => `
  insert into entries (match_id, seq, stored_at, body)
  select item.value ->> 0, cast(item.value ->> 2 as integer), cast($1 as bigint), item.value ->> 3
  from ${postgres ? 'json_array_elements' : 'json_each'}($2) as item
  where exists (
    select 1 from matches
    where id = item.value ->> 0 and epoch = cast(item.value ->> 1 as integer) and result is null
    ${postgres ? 'for share' : ''})
  on conflict do nothing`;
const APPEND = { postgres: appendText(true), sqlite: appendText(false) };

/** Appends the entries whose claims still hold, and returns the rest. It needs no transaction. */
export async function appendEntries(db: Queries, postgres: boolean, appends: Append[]): Promise<Append[]> {
  if (appends.length === 0) return [];
  const items: unknown[] = [];
  for (const { claim, after, entries } of appends)
    entries.forEach((entry, index) => items.push([claim.matchId, claim.epoch, after + index + 1, entry]));
  const { numAffectedRows } = await db.executeQuery(
    CompiledQuery.raw(postgres ? APPEND.postgres : APPEND.sqlite, [Date.now(), JSON.stringify(items)]),
  );
  if (Number(numAffectedRows) === items.length) return [];

  // Either a claim has lapsed, or this repeats a commit whose answer was lost.
  const matchIds = appends.map(({ claim }) => claim.matchId);
  const live = await db
    .selectFrom('matches')
    .select(['id', 'epoch'])
    .where('id', 'in', matchIds)
    .where('result', 'is', null)
    .execute();
  const epochs = new Map(live.map(({ id, epoch }) => [id, epoch]));
  return appends.filter(({ claim }) => epochs.get(claim.matchId) !== claim.epoch);
}

/** For a transaction that has checked the claim itself. */
export async function insertEntries(transaction: Queries, { claim, after, entries }: Append): Promise<void> {
  const now = Date.now();
  await transaction
    .insertInto('entries')
    .values(
      entries.map((entry, index) => ({
        match_id: claim.matchId,
        seq: after + index + 1,
        stored_at: now,
        body: JSON.stringify(entry),
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
