import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Queries, Schema } from '../platform/schema.ts';

export type EntryRow = Omit<Schema['entries'], 'match_id'>;

/** One array for each field. Numbers are stored as differences from the previous one, which compress far better. */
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

/** Returns a function that gives a match's entries in order, or throws if a packed row of that match is damaged. */
export async function readEntries(db: Queries, matchIds: string[]): Promise<(matchId: string) => EntryRow[]> {
  // Unpacked rows are read first, so an entry that is packed between the two queries is read twice instead of missed.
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
