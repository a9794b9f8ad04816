import { sql } from 'kysely';
import { pino } from 'pino';
import { Store } from '../../../server/platform/store.ts';
import { findPlayer, insertPlayer, signingKey } from '../../../server/players/store.ts';
import { listMatches } from '../../../server/tables/listings.ts';
import { appendEntries } from '../../../server/tables/match-log.ts';
import {
  claimMatches,
  finishMatch,
  FIRST_EPOCH,
  loadMatch,
  startMatch,
} from '../../../server/tables/match-store.ts';
import { packEntries } from '../../../server/tables/packed-log.ts';
import { findTable, loadTable } from '../../../server/tables/table-store.ts';
import { beginMatch, requestedTable, withResult } from '../../../server/tables/table.ts';
import { rankByScore } from '../../../shared/game/result.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { until } from '../../support/until.ts';

const HOST = { id: 'host', name: '灯籠 🏮', bot: false, account: false };
const open = (location) => Store.open(location, pino({ level: 'silent' }));
const lossOf = (loser) => rankByScore('resigned', [0, 0], (seat) => seat === loser);

onEachDatabase((newLocation) => {
  let location, store;
  beforeEach(async () => (store = await open((location = await newLocation()))));
  afterEach(() => store.close());

  async function begin(listed = true) {
    const { header, table } = beginMatch(requestedTable({ mode: 'duel', bots: ['easy'], listed }, HOST), [
      'a'.repeat(64),
      '',
    ]);
    await store.writes.run((db) => startMatch(db, header, table, []));
    return { header, table, claim: { matchId: header.id, epoch: FIRST_EPOCH } };
  }
  const append = (claim, seq) =>
    store.writes.add(appendEntries, { claim, after: seq - 1, entries: [{ at: seq, event: 'timeout' }] });
  const logOf = async ({ matchId }) => (await loadMatch(store.queries, matchId)).recording.log;
  function finish({ claim, table }, loser, publicAt = 0) {
    const result = lossOf(loser);
    const last = { claim, after: 0, entries: [{ at: 0, seat: loser, event: 'resign' }] };
    return store.writes.run((db) =>
      finishMatch(db, { claim, last, result, publicAt, table: withResult(table, result) }, []),
    );
  }

  test('a store that is opened again has its tables, matches, players and signing key', async () => {
    const { header, table } = await begin();
    await store.writes.run((db) => insertPlayer(db, HOST));
    const key = await signingKey(store.queries);
    await store.close();
    store = await open(location);
    expect(await findTable(store.queries, table.watchLink)).toEqual(table);
    expect((await loadMatch(store.queries, header.id)).recording).toEqual({ header, log: [], storedAt: [] });
    expect(await findPlayer(store.queries, HOST.id)).toEqual(HOST);
    expect(await signingKey(store.queries)).toEqual(key);
  });

  test('every commit is synced to the disk', async () => {
    const setting = location.databaseUrl
      ? sql`show synchronous_commit`
      : sql`select * from pragma_synchronous`;
    expect((await setting.execute(store.queries)).rows).toEqual([
      location.databaseUrl ? { synchronous_commit: 'on' } : { synchronous: 2 },
    ]);
  });

  test('a database from a newer release is refused in plain words', async () => {
    await sql`insert into kysely_migration values ('0099', '2099-01-01T00:00:00.000Z')`.execute(
      store.queries,
    );
    await store.close();
    await expect(open(location)).rejects.toThrow(/newer Lanternfall \(it has format version 99/);
    store = await open(await newLocation());
  });

  test('once a match is claimed, its previous owner can neither append nor finish', async () => {
    const match = await begin();
    expect(await append(match.claim, 1)).toBe(true);
    const claim = (await store.writes.run((db) => claimMatches(db, [match.table.id]))).get(match.table.id);
    expect(await Promise.all([append(match.claim, 2), finish(match, 0)])).toEqual([false, false]);
    expect(await logOf(claim)).toHaveLength(1);
    expect(await append(claim, 2)).toBe(true);
  });

  test('when two results race to finish a match, only one is stored, with its own entry and series score', async () => {
    const match = await begin();
    expect(await Promise.all([finish(match, 0), finish(match, 1)])).toEqual([true, false]);
    expect((await loadMatch(store.queries, match.header.id)).result).toEqual(lossOf(0));
    expect((await loadTable(store.queries, match.table.id)).seats.map(({ wins }) => wins)).toEqual([0, 1]);
    expect(await append(match.claim, 2)).toBe(false);
    expect(await logOf(match.claim)).toEqual([{ at: 0, seat: 0, event: 'resign' }]);
    expect(await store.writes.run((db) => claimMatches(db, [match.table.id]))).toHaveProperty('size', 0);
  });

  test('a write that is repeated, because its answer was lost, succeeds and is stored once', async () => {
    const [live, over] = [await begin(), await begin()];
    for (let tries = 0; tries < 2; tries++)
      expect([await append(live.claim, 1), await finish(over, 0)]).toEqual([true, true]);
    expect([(await logOf(live.claim)).length, (await logOf(over.claim)).length]).toEqual([1, 1]);
  });

  test('writes that arrive together share one transaction', async () => {
    const used = await Promise.all(
      Array.from({ length: 50 }, () => store.writes.run(async (db) => ({ db }))),
    );
    expect(new Set(used.map(({ db }) => db)).size).toBe(1);
  });

  test.each([
    ['breaks a constraint', (db) => db.insertInto('players').values({ id: 'nameless' }).execute()],
    ['names no table', (db) => db.deleteFrom('nowhere').execute()],
    ['finds no row', (db) => loadTable(db, 'nowhere')],
    [
      'reads a damaged table',
      (db) =>
        db
          .updateTable('tables')
          .set({ body: '{}' })
          .returning('id')
          .execute()
          .then(([{ id }]) => loadTable(db, id)),
    ],
    ['throws a plain error', () => Promise.reject(new Error('A bug.'))],
    ['throws what is no error', () => Promise.reject(undefined)],
    ['reads damaged JSON', async () => JSON.parse('{')],
  ])(
    'a write that %s fails alone, and the rest of its group is stored',
    async (_, work) => {
      const { claim } = await begin();
      const outcomes = await Promise.allSettled([append(claim, 1), store.writes.run(work), append(claim, 2)]);
      expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
      expect(await logOf(claim)).toHaveLength(2);
      expect(await store.isHealthy()).toBe(true);
    },
    5000,
  );

  test('a log reads the same before and after it is packed, in any number of parts', async () => {
    const { claim } = await begin();
    for (let seq = 1; seq <= 9; seq++) await append(claim, seq);
    const before = await loadMatch(store.queries, claim.matchId);
    const moved = [];
    for (const seq of [3, 3, 7]) {
      moved.push((await store.writes.run((db) => packEntries(db, claim.matchId, seq))).entries);
      expect(await loadMatch(store.queries, claim.matchId)).toEqual(before);
    }
    expect(moved).toEqual([3, 0, 4]);
    await store.writes.run((db) =>
      db
        .updateTable('packed_entries')
        .set({ body: Buffer.from('?') })
        .execute(),
    );
    expect((await loadMatch(store.queries, claim.matchId)).recording.code).toBe('bad_log');
  });

  test('a slow write that then fails does not leave the store marked as down', async () => {
    const write = store.writes.run(async (db) => {
      await until(() => store.writes.stalled);
      await db.insertInto('players').values({ id: 'nameless' }).execute();
    });
    await expect(write).rejects.toThrow(/null/i);
    expect(await store.isHealthy()).toBe(true);
  });

  test('listings come in pages, newest first, without private matches, and with a match live until its result is public', async () => {
    const [over, delayed, hidden] = [await begin(), await begin(), await begin(false)];
    await Promise.all([
      finish(over, 0),
      finish(delayed, 0, Date.now() + 60_000),
      finish(hidden, 0),
      begin(false),
    ]);
    const live = await Promise.all([1, 2, 3].map(() => begin()));
    const first = await listMatches(store.queries, { status: 'live', limit: 2 });
    const second = await listMatches(store.queries, { status: 'live', limit: 2, before: first.next });
    const ids = [delayed, ...live]
      .map(({ header }) => header.id)
      .sort()
      .reverse();
    expect([first, second].map(({ matches }) => matches.map(({ id }) => id))).toEqual([
      ids.slice(0, 2),
      ids.slice(2),
    ]);
    expect(second.next).toBeNull();
    expect([...first.matches, ...second.matches].filter(({ result }) => result)).toEqual([]);
    const { id, mode, startedAt, players } = over.header;
    expect((await listMatches(store.queries, { status: 'finished', limit: 9 })).matches).toEqual([
      { id, mode, startedAt, players, result: lossOf(0) },
    ]);
  });
});
