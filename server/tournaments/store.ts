import type { Result } from '../../shared/game/result.ts';
import { DELETED_NAME } from '../../shared/protocol/players.ts';
import type { Game, StoredFact, TournamentRecord } from '../../shared/tournaments/facts.ts';
import type { Named } from '../../shared/tournaments/public-tournament.ts';
import type { TournamentSettings } from '../../shared/tournaments/schemas.ts';
import type { Tournament } from '../../shared/tournaments/tournament.ts';
import { newCode } from '../platform/ids.ts';
import type { Queries } from '../platform/schema.ts';
import { botName } from '../players/names.ts';
import { exemptFromCleanUp } from '../players/store.ts';
import { findTableByCode, saveTable } from '../tables/table-store.ts';
import type { Table } from '../tables/table.ts';

export interface StoredTournament extends TournamentRecord {
  id: string;
  /** The secret in the link to join. */
  joinKey: string;
}

export async function insertTournament(
  transaction: Queries,
  { id, joinKey, organiserId, settings }: Omit<StoredTournament, 'facts' | 'games'>,
): Promise<void> {
  await transaction
    .insertInto('tournaments')
    .values({
      id,
      join_key: joinKey,
      organiser_id: organiserId,
      settings: JSON.stringify(settings),
      facts: 0,
      active: 0,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await exemptFromCleanUp(transaction, [organiserId]);
}

export async function loadTournament(db: Queries, id: string): Promise<StoredTournament | undefined> {
  const row = await db.selectFrom('tournaments').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const facts = await db
    .selectFrom('tournament_facts')
    .select('body')
    .where('tournament_id', '=', id)
    .orderBy('seq')
    .execute();
  return {
    id,
    joinKey: row.join_key,
    organiserId: row.organiser_id,
    settings: JSON.parse(row.settings) as TournamentSettings,
    facts: facts.flatMap(({ body }) => JSON.parse(body) as StoredFact[]),
    games: await loadGames(db, id),
  };
}

export function loadInvitation(
  db: Queries,
  id: string,
): Promise<Pick<StoredTournament, 'joinKey' | 'organiserId'> | undefined> {
  return db
    .selectFrom('tournaments')
    .select(['join_key as joinKey', 'organiser_id as organiserId'])
    .where('id', '=', id)
    .executeTakeFirst();
}

/** Whether a fact has been added, or a game at one of these tables has begun or ended, since `read` was loaded. */
export async function hasChanged(db: Queries, read: StoredTournament, tableIds: string[]): Promise<boolean> {
  const row = await db.selectFrom('tournaments').select('facts').where('id', '=', read.id).executeTakeFirst();
  if (row?.facts !== read.facts.length) return true;
  if (tableIds.length === 0) return false;
  const { begun, ended } = await db
    .selectFrom('matches')
    .select(({ fn }) => [fn.countAll<number>().as('begun'), fn.count<number>('finished_at').as('ended')])
    .where('table_id', 'in', tableIds)
    .executeTakeFirstOrThrow();
  const tables = new Set(tableIds);
  const known = read.games.filter(({ tableId }) => tables.has(tableId));
  return begun !== known.length || ended !== known.filter(({ end }) => end).length;
}

/** Returns the ids of the given players who are neither banned nor deleted. */
export async function playersInGoodStanding(db: Queries, playerIds: string[]): Promise<Set<string>> {
  if (playerIds.length === 0) return new Set();
  const rows = await db
    .selectFrom('players')
    .select('id')
    .where('id', 'in', playerIds)
    .where('banned_at', 'is', null)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

export async function organisedBy(db: Queries, organiserId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('tournaments')
    .select('id')
    .where('organiser_id', '=', organiserId)
    .where('facts', '>', 0)
    .execute();
  return rows.map(({ id }) => id);
}

async function loadGames(db: Queries, id: string): Promise<Game[]> {
  const rows = await db
    .selectFrom('tournament_tables')
    .innerJoin('matches', 'matches.table_id', 'tournament_tables.table_id')
    .select(['matches.id', 'matches.table_id', 'shown_at', 'result', 'finished_at', 'public_at'])
    .where('tournament_id', '=', id)
    .orderBy('matches.id')
    .execute();
  return rows.map((row) => {
    const game = { id: row.id, tableId: row.table_id, shownAt: row.shown_at };
    if (row.result === null) return game;
    const { winner, ranks } = JSON.parse(row.result) as Result;
    return {
      ...game,
      end: { winner, counts: ranks.length > 0, at: row.finished_at!, publicAt: row.public_at! },
    };
  });
}

/** Stores facts with the tables that they name. Returns false if the log has grown since `read` was loaded. */
export async function appendFacts(
  transaction: Queries,
  read: StoredTournament,
  facts: StoredFact[],
  tables: Table[],
): Promise<boolean> {
  const seq = read.facts.length;
  const body = JSON.stringify(facts);
  const { numUpdatedRows } = await transaction
    .updateTable('tournaments')
    .set({ facts: seq + facts.length, active: 1 })
    .where('id', '=', read.id)
    .where('facts', '=', seq)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) {
    // This may be a retry of a write that was committed, but whose acknowledgement was lost.
    const stored = await transaction
      .selectFrom('tournament_facts')
      .select('body')
      .where('tournament_id', '=', read.id)
      .where('seq', '=', seq)
      .executeTakeFirst();
    return stored?.body === body;
  }

  await transaction.insertInto('tournament_facts').values({ tournament_id: read.id, seq, body }).execute();
  await exemptFromCleanUp(
    transaction,
    facts.flatMap((fact) => (fact.type === 'joined' ? fact.id : [])),
  );
  for (const table of tables) {
    let { code } = table;
    while (await findTableByCode(transaction, code)) code = newCode();
    await saveTable(transaction, { ...table, code });
    await transaction
      .insertInto('tournament_tables')
      .values({ tournament_id: read.id, table_id: table.id })
      .execute();
  }
  return true;
}

/** Returns the ids of the tournaments that the scheduler has to check on each tick. */
export async function activeTournaments(db: Queries): Promise<string[]> {
  const rows = await db.selectFrom('tournaments').select('id').where('active', '=', 1).execute();
  return rows.map(({ id }) => id);
}

/** Marks the tournament inactive, so that the scheduler skips it until another fact is appended. */
export async function markInactive(transaction: Queries, { id, facts }: StoredTournament): Promise<void> {
  await transaction
    .updateTable('tournaments')
    .set({ active: 0 })
    .where('id', '=', id)
    .where('facts', '=', facts.length)
    .execute();
}

export async function loadWatchLinks(db: Queries, tableIds: string[]): Promise<Map<string, string>> {
  if (tableIds.length === 0) return new Map();
  const rows = await db
    .selectFrom('tables')
    .select(['id', 'watch_link'])
    .where('id', 'in', tableIds)
    .execute();
  return new Map(rows.map((row) => [row.id, row.watch_link]));
}

async function loadNames(db: Queries, playerIds: string[]): Promise<Map<string, Named>> {
  const rows = await db
    .selectFrom('players')
    .select(['id', 'name', 'bot'])
    .where('id', 'in', playerIds)
    .execute();
  return new Map(rows.map(({ id, name, bot }) => [id, { name, bot: bot === 1 }]));
}

/** Returns a lookup of current names. Facts hold only ids, so renames show up and deleted accounts leave no name. */
export async function loadRoster(
  db: Queries,
  { organiserId, entrants }: Tournament,
): Promise<(id: string) => Named> {
  const names = await loadNames(db, [organiserId, ...entrants.map(({ id }) => id)]);
  entrants
    .filter(({ skill }) => skill)
    .forEach(({ id, skill }, index) => names.set(id, { name: `${botName(skill!)} ${index + 1}`, bot: true }));
  return (id) => names.get(id) ?? { name: DELETED_NAME, bot: false };
}
