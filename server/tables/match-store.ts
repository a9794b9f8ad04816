import type { Entry } from '../../shared/game/entry.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import type { PastMatch } from '../../shared/protocol/players.ts';
import { type Header, headerSchema, parseLog } from '../../shared/replay/format.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { type EntryRow, readEntries } from './packed-log.ts';
import { type Earned, recordAchievement } from './progress.ts';
import { saveTable } from './table-store.ts';
import { modeOf, publicFrom, type Table, type TableSnapshot } from './table.ts';

export const FIRST_EPOCH = 1;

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

/** What another feature does inside the transactions that start and finish a match. */
export interface MatchHooks {
  onStart(transaction: Queries, table: Table): Promise<void>;
  onFinish(transaction: Queries, finish: Finish): Promise<void>;
}

interface Recording {
  header: Header;
  log: Entry[];
  /** When each entry was committed. */
  storedAt: number[];
}

export interface StoredMatch {
  result: Result | undefined;
  publicAt: number | undefined;
  suspended: boolean;
  /** The stored header and log, or a refusal if they are damaged. */
  recording: Recording | Refusal;
}

export interface Finish {
  claim: Claim;
  /** The entries that ended the match. A voided match has none. */
  last?: Append;
  result: Result;
  publicAt: number;
  /** The table, with this result in its series. */
  table: Table;
}

/** Stores a match's start, with the table that now points to it. */
export async function startMatch(
  transaction: Queries,
  header: Header,
  table: Table,
  hooks: MatchHooks[],
): Promise<void> {
  const { id, mode, startedAt, players, ...setup } = header;
  const { settings, house, seats, game } = table;
  const people = players.filter(({ bot }) => !bot).length;
  await transaction
    .insertInto('matches')
    .values({
      id,
      table_id: table.id,
      mode,
      listed: Number(house.listed),
      epoch: FIRST_EPOCH,
      started_at: startedAt!,
      shown_at: publicFrom(table, startedAt!),
      interest: Math.round(table.interest ?? 500 * Math.min(people, 2)),
      setup: JSON.stringify(setup),
      showing: JSON.stringify({ mode, settings, house, seats, game, matchId: id } satisfies TableSnapshot),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await transaction
    .insertInto('match_seats')
    .values(
      players.map(({ name, bot }, seat) => ({
        match_id: id,
        seat,
        player_id: seats[seat]!.skill ? null : seats[seat]!.id,
        name,
        bot: Number(bot),
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  for (const hook of hooks) await hook.onStart(transaction, table);
  await saveTable(transaction, table);
}

/** Claims the tables' live matches, which blocks writes by their previous owners. The result is keyed by table id. */
export async function claimMatches(transaction: Queries, tableIds: string[]): Promise<Map<string, Claim>> {
  if (tableIds.length === 0) return new Map();
  const rows = await transaction
    .updateTable('matches')
    .set((match) => ({ epoch: match('epoch', '+', 1), suspended_at: null }))
    .where('table_id', 'in', tableIds)
    .where('result', 'is', null)
    .returning(['id', 'table_id', 'epoch'])
    .execute();
  return new Map(rows.map(({ id, table_id, epoch }) => [table_id, { matchId: id, epoch }]));
}

/** Marks a live match as suspended until a player rejoins. Returns whether the claim was still valid. */
export async function suspendMatch(transaction: Queries, { matchId, epoch }: Claim): Promise<boolean> {
  const { numUpdatedRows } = await transaction
    .updateTable('matches')
    .set({ suspended_at: steadyClock.now() })
    .where('id', '=', matchId)
    .where('epoch', '=', epoch)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Stores a result and its effects, and is safe to retry. Returns whether the stored result is this one. */
export async function finishMatch(
  transaction: Queries,
  finish: Finish,
  hooks: MatchHooks[],
): Promise<boolean> {
  const { matchId, epoch } = finish.claim;
  const result = JSON.stringify(finish.result);
  const { numUpdatedRows } = await transaction
    .updateTable('matches')
    .set({ result, finished_at: steadyClock.now(), public_at: finish.publicAt })
    .where('id', '=', matchId)
    .where('epoch', '=', epoch)
    .where('result', 'is', null)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) {
    const stored = await transaction
      .selectFrom('matches')
      .select(['epoch', 'result'])
      .where('id', '=', matchId)
      .executeTakeFirst();
    return stored?.epoch === epoch && stored.result === result;
  }

  if (finish.last) await insertEntries(transaction, finish.last);
  for (const [seat, rank] of finish.result.ranks.entries()) {
    await transaction
      .updateTable('match_seats')
      .set({ rank, score: finish.result.scores[seat] })
      .where('match_id', '=', matchId)
      .where('seat', '=', seat)
      .execute();
  }
  const earned = earnedBy(finish);
  if (earned) await recordAchievement(transaction, earned, matchId, finish.publicAt);
  for (const hook of hooks) await hook.onFinish(transaction, finish);
  await saveTable(transaction, finish.table);
  return true;
}

/** Does not check the claim, so the caller's transaction must have done so. */
async function insertEntries(transaction: Queries, { claim, after, entries }: Append): Promise<void> {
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

/** A deleted account is marked as kicked, and earns nothing. */
function earnedBy({ table, result }: Finish): Earned | undefined {
  const achievement = modeOf(table).achievement?.(table.settings, result);
  const playerId = table.seats[0]?.id;
  return achievement && playerId && !table.kicked.includes(playerId)
    ? { ...achievement, playerId, mode: table.mode }
    : undefined;
}

/** When a match's result becomes public. It is null for a live match, and undefined for an unknown id. */
export async function loadPublicAt(db: Queries, id: string): Promise<number | null | undefined> {
  return (await db.selectFrom('matches').select('public_at').where('id', '=', id).executeTakeFirst())
    ?.public_at;
}

export async function loadMatch(db: Queries, id: string): Promise<StoredMatch | undefined> {
  return (await readMatches(db, [id])).get(id)?.();
}

/** Returns a parsing function for each match, so that one damaged match cannot fail the whole batch. */
export async function readMatches(db: Queries, ids: string[]): Promise<Map<string, () => StoredMatch>> {
  // A match is read before its log, so a result never comes without the entries that led to it.
  const rows = await db
    .selectFrom('matches')
    .select(['id', 'mode', 'started_at', 'setup', 'result', 'public_at', 'suspended_at'])
    .where('id', 'in', ids)
    .execute();
  const seats = await loadSeats(db, ids);
  const entriesOf = await readEntries(db, ids);

  const read = (row: (typeof rows)[number]): StoredMatch => {
    const { id, mode, started_at, setup, result, public_at } = row;
    const players = seats.get(id)!.map(({ name, bot }) => ({ name, bot }));
    return {
      result: result === null ? undefined : (JSON.parse(result) as Result),
      publicAt: public_at ?? undefined,
      suspended: row.suspended_at !== null,
      recording: readRecording({ id, mode, startedAt: started_at, players }, setup, () => entriesOf(id)),
    };
  };
  return new Map(rows.map((row) => [row.id, () => read(row)]));
}

function readRecording(
  columns: Partial<Header>,
  setup: string,
  readRows: () => EntryRow[],
): Recording | Refusal {
  try {
    const entries = readRows();
    const gap = entries.findIndex(({ seq }, index) => seq !== index + 1);
    if (gap >= 0) return new Refusal('bad_log', `Input ${gap + 1} is missing.`);
    const header = parse(headerSchema, { ...(JSON.parse(setup) as object), ...columns }, 'bad_log');
    if (header instanceof Refusal) return header;
    const log = parseLog(entries.map(({ body }) => JSON.parse(body) as unknown));
    return log instanceof Refusal ? log : { header, log, storedAt: entries.map((entry) => entry.stored_at) };
  } catch {
    return new Refusal('bad_log', 'The stored match cannot be decoded.');
  }
}

/** The table's latest match whose result is public, and all later matches, oldest first. */
export async function recentMatches(
  db: Queries,
  table: Table,
  now: number,
): Promise<{ showing: TableSnapshot; shownAt: number }[]> {
  const matches = db
    .selectFrom('matches')
    .select(['id', 'showing', 'shown_at'])
    .where('table_id', '=', table.id);
  const lastSeen = await matches
    .where('public_at', '<=', now)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const rows = await matches
    .where('id', '>=', lastSeen?.id ?? '')
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ showing: JSON.parse(row.showing) as TableSnapshot, shownAt: row.shown_at }));
}

export async function isMatchLive(db: Queries, id: string): Promise<boolean> {
  const row = await db
    .selectFrom('matches')
    .select('id')
    .where('id', '=', id)
    .where('result', 'is', null)
    .executeTakeFirst();
  return row !== undefined;
}

/** Who played in each of the matches, in seat order. */
export async function loadSeats(db: Queries, matchIds: string[]): Promise<Map<string, PastMatch['players']>> {
  const seats = new Map<string, PastMatch['players']>(matchIds.map((id) => [id, []]));
  if (matchIds.length === 0) return seats;
  const rows = await db
    .selectFrom('match_seats')
    .select(['match_id', 'player_id', 'name', 'bot'])
    .where('match_id', 'in', matchIds)
    .orderBy('seat')
    .execute();
  for (const { match_id, player_id, name, bot } of rows)
    seats.get(match_id)!.push({ id: player_id, name, bot: bot === 1 });
  return seats;
}

export async function playedIn(db: Queries, matchId: string, playerId: string): Promise<boolean> {
  const seat = await db
    .selectFrom('match_seats')
    .select('seat')
    .where('match_id', '=', matchId)
    .where('player_id', '=', playerId)
    .executeTakeFirst();
  return seat !== undefined;
}
