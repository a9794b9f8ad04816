import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { CompiledQuery } from 'kysely';
import type { Entry } from '../../shared/game/entry.ts';
import { steadyClock } from '../steady-clock.ts';
import type { Queries, Schema } from './schema.ts';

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
    CompiledQuery.raw(postgres ? APPEND.postgres : APPEND.sqlite, [steadyClock.now(), JSON.stringify(items)]),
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
  const now = steadyClock.now();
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

export type EntryRow = Omit<Schema['entries'], 'match_id'>;

/** A column for each field, with the numbers as differences, which compress far better. */
type Packed = [seqSteps: number[], timeSteps: number[], bodies: string[]];

/**
 * Moves a match's entries, as far as `seq`, into one compressed row. That takes about a twentieth of the space.
 * Returns how many entries it moved, and the row's size.
 */
export async function packEntries(
  transaction: Queries,
  matchId: string,
  seq: number,
): Promise<{ entries: number; bytes: number }> {
  const rows = await transaction
    .deleteFrom('entries')
    .where('match_id', '=', matchId)
    .where('seq', '<=', seq)
    .returning(['seq', 'stored_at', 'body'])
    .execute();
  if (rows.length === 0) return { entries: 0, bytes: 0 };
  rows.sort((a, b) => a.seq - b.seq);
  const steps = (column: 'seq' | 'stored_at'): number[] =>
    rows.map((row, index) => row[column] - (rows[index - 1]?.[column] ?? 0));
  const packed: Packed = [steps('seq'), steps('stored_at'), rows.map((row) => row.body)];
  const body = zstdCompressSync(JSON.stringify(packed));
  await transaction
    .insertInto('packed_entries')
    .values({ match_id: matchId, first_seq: rows[0].seq, body })
    .execute();
  return { entries: rows.length, bytes: body.length };
}

/** Returns a function that gives each match's entries in order, and throws if a packed row of its is damaged. */
export async function readEntries(db: Queries, matchIds: string[]): Promise<(matchId: string) => EntryRow[]> {
  // In this order, entries that are packed between the two reads are read twice, and never missed.
  const loose = await db
    .selectFrom('entries')
    .selectAll()
    .where('match_id', 'in', matchIds)
    .orderBy('match_id')
    .orderBy('seq')
    .execute();
  const packed = await db
    .selectFrom('packed_entries')
    .selectAll()
    .where('match_id', 'in', matchIds)
    .orderBy('match_id')
    .orderBy('first_seq')
    .execute();
  const looseOf = Map.groupBy(loose, (row) => row.match_id);
  const packedOf = Map.groupBy(packed, (row) => row.match_id);
  return (matchId) => {
    const earlier = packedOf.get(matchId)?.flatMap(({ body }) => unpack(body)) ?? [];
    const last = earlier.at(-1)?.seq ?? 0;
    return [...earlier, ...(looseOf.get(matchId) ?? []).filter(({ seq }) => seq > last)];
  };
}

function unpack(packed: Uint8Array): EntryRow[] {
  const [seqSteps, timeSteps, bodies] = JSON.parse(zstdDecompressSync(packed).toString()) as Packed;
  let seq = 0;
  let time = 0;
  return bodies.map((body, index) => ({
    seq: (seq += seqSteps[index]),
    stored_at: (time += timeSteps[index]),
    body,
  }));
}
