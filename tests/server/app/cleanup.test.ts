import { sql } from 'kysely';
import { pino } from 'pino';
import { sweep, UNUSED_MS } from '../../../server/app/cleanup.ts';
import { orThrow } from '../../../server/cli/game-flags.ts';
import { newId } from '../../../server/platform/ids.ts';
import { Store } from '../../../server/platform/store.ts';
import { findPlayer, findTokenHolder, nameAccount, setBanned } from '../../../server/players/store.ts';
import { ratingHooks } from '../../../server/ratings/store.ts';
import { ROOMS_PER_PLAYER } from '../../../server/tables/opening.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { PASSWORD, useMembers } from '../../support/accounts.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { hostTournament } from '../../support/tournaments.ts';
import { until } from '../../support/until.ts';

onEachDatabase((newLocation, postgres) => {
  const { server, members } = useMembers(newLocation, { sweepMs: 100 });
  const run = (work) => server.store.writes.run(work);
  const exists = async ({ id }) => (await findPlayer(server.store.queries, id)) !== undefined;
  const age = (ms) =>
    run(async (db) => {
      await sql`update players set seen_at = seen_at - ${ms}`.execute(db);
      await sql`update tables set touched_at = touched_at - ${ms}`.execute(db);
    });

  /** On PostgreSQL this is a second store, as another process would have. SQLite allows only one. */
  let other;
  beforeAll(async () => {
    other = postgres ? await Store.open(server.settings, pino({ level: 'silent' })) : server.store;
  });
  afterAll(() => other !== server.store && other.close());

  test('the clean-up deletes unused tables and guests, and keeps everything that is still needed', async () => {
    const [idle, inviter, visitor, streamer, banned, owner] = await Promise.all(
      Array.from({ length: 6 }, () => members.person()),
    );
    const unused = await inviter.api.createTable({ mode: 'duel' });
    await streamer.api.overlayKey();
    await run((db) => setBanned(db, banned.id, true));
    await run((db) => nameAccount(db, owner.id, 'Owner', 'a hash'));
    const { host, friend, seatLink } = await members.match();
    const { key } = await host.api.overlayKey();
    await friend.resign();
    const waiting = await hostTournament(members, ['Entrant']);
    const begun = await hostTournament(members, ['Ann', 'Bob']);
    await begun.start();
    const fixture = await begun.players.Ann.api.tournamentSeat(begun.id);
    const needed = [friend, waiting.organiser, waiting.players.Entrant];
    const spared = [
      visitor,
      streamer,
      banned,
      owner,
      ...(await Promise.all(needed.map(({ api }) => api.me()))),
    ];
    members.leave();
    await until(() => !server.roomOf(host));

    await age(UNUSED_MS.table - 60_000);
    await sweep(other, [ratingHooks], AbortSignal.timeout(5000));
    expect((await idle.api.join(unused.seatLink)).code).toBe('expired');
    await until(async () => (await findTokenHolder(other.queries, idle.id)).seenAt > Date.now() - 60_000);
    await age(UNUSED_MS.guest / 2);
    await visitor.api.me();
    await until(async () => (await findTokenHolder(other.queries, visitor.id)).seenAt > Date.now() - 60_000);
    await age(UNUSED_MS.guest / 2 + 60_000);

    await until(async () => !(await exists(idle)) && !(await exists(inviter)));
    expect(await Promise.all(spared.map(exists))).toEqual(spared.map(() => true));
    const { api } = visitor;
    expect(await api.join(unused.seatLink)).toMatchObject({ message: expect.stringContaining('closed') });
    expect((await api.join(seatLink)).code).toBe('expired');
    expect((await api.follow(key)).watchLink).toBe(host.connection.admission.watchLink);
    expect(verifyReplay(parseReplay(await api.replayText(host.state.matchId))).result.winner).toBe(0);
    expect((await begun.players.Ann.api.join(fixture.seatLink)).invitation).toBeDefined();
  });

  test("a player's rooms are limited, even with simultaneous requests, and a finished game frees one", async () => {
    const { host } = await members.match();
    const open = () => host.api.createTable({ mode: 'duel' });
    for (let rooms = 1; rooms < ROOMS_PER_PLAYER - 2; rooms++) orThrow(await open());
    const burst = [open(), open(), open()];
    expect((await Promise.all(burst)).flatMap(({ code }) => code ?? [])).toEqual(['too_many_rooms']);
    orThrow(await host.resign());
    expect((await open()).seatLink).toBeDefined();
  });

  test("at the room limit, a new solo game closes the player's longest-idle one", async () => {
    const platform = await members.guest();
    const start = async () => orThrow(await platform.api.createTable({ mode: 'campaign' })).seatLink;
    const [played, left] = [
      await members.open(await start(), platform),
      await members.open(await start(), platform),
    ];
    await until(() => played.playing && left.playing);
    orThrow(await left.input(left.legalMove()));
    for (let rooms = 2; rooms < ROOMS_PER_PLAYER; rooms++) await start();
    orThrow(await played.input(played.legalMove()));
    await start();
    expect((await until(() => left.connection.status === 'closed' && left.connection.problem)).code).toBe(
      'closed',
    );
    await Promise.all([start(), start()]);
    expect((await platform.api.join(played.connection.link)).invitation).toBeDefined();
  });

  if (postgres)
    test('a name that another process is registering in the same moment is refused as taken', async () => {
      const [first, second] = [await members.person(), await members.person()];
      let late;
      await other.queries.transaction().execute(async (db) => {
        await nameAccount(db, first.id, 'Twin', 'a hash');
        late = second.api.register('twin', PASSWORD);
        await until(
          async () => (await sql`select 1 from pg_locks where not granted`.execute(other.queries)).rows[0],
        );
      });
      expect((await late).code).toBe('name_taken');
    });
});

// No server runs here, because its own clean-up would delete whatever these two missed.
onEachDatabase((newLocation, postgres) => {
  test('two clean-ups at once get through several batches', async () => {
    const location = await newLocation();
    const open = () => Store.open(location, pino({ level: 'silent' }));
    const first = await open();
    const stores = [first, postgres ? await open() : first];
    try {
      const idle = { name: 'Idle', name_key: 'idle', bot: 0, generation: 0, created_at: 0, seen_at: 0 };
      const guests = Array.from({ length: 250 }, () => ({ ...idle, id: newId() }));
      await first.writes.run((db) => db.insertInto('players').values(guests).execute());
      await Promise.all(stores.map((store) => sweep(store, [ratingHooks], AbortSignal.timeout(20_000))));
      expect(await first.queries.selectFrom('players').select('id').execute()).toEqual([]);
    } finally {
      await Promise.all(stores.map((store) => store.close()));
    }
  });
});
