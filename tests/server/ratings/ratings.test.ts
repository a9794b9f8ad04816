import { pino } from 'pino';
import { ratedTable } from '../../../server/matchmaking/pairing.ts';
import { newId } from '../../../server/platform/ids.ts';
import { Store } from '../../../server/platform/store.ts';
import { holdSeats, PAIR_GAMES_A_DAY } from '../../../server/ratings/rated-seats.ts';
import { latestRating, ratingHooks } from '../../../server/ratings/store.ts';
import { finishMatch, FIRST_EPOCH, startMatch } from '../../../server/tables/match-store.ts';
import { saveTable } from '../../../server/tables/table-store.ts';
import { beginMatch, seatFor } from '../../../server/tables/table.ts';
import { noContest, rankByScore } from '../../../shared/game/result.ts';
import { useMembers } from '../../support/accounts.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { storeRating } from '../../support/ratings.ts';

const winOf = (winner) => rankByScore('resigned', [0, 0], (seat) => seat !== winner);

onEachDatabase((newLocation) => {
  const { server, members } = useMembers(newLocation);
  const two = () => Promise.all([members.person(), members.person()]);
  const run = (work) => server.store.writes.run(work);
  const latest = ({ id }) => latestRating(server.store.queries, id, 'duel');
  const hold = (table, store = server.store) =>
    store.writes.run(async (db) => {
      const barred = await holdSeats(db, table);
      if (barred.length === 0) await saveTable(db, table);
      return barred;
    });
  const tableFor = (people) => ({
    ...ratedTable('duel', people, Date.now() + 60_000),
    interest: 1,
    seats: people.map(seatFor),
  });

  /** On PostgreSQL this is a second store, as another process would have. SQLite allows only one. */
  let other;
  beforeAll(async () => {
    other = server.settings.databaseUrl
      ? await Store.open(server.settings, pino({ level: 'silent' }))
      : server.store;
  });
  afterAll(() => other !== server.store && other.close());

  /** Starts a match directly in the store, and returns a function that builds the write to finish it. */
  async function begin(people, overrides = {}) {
    const waiting = tableFor(people);
    if (overrides.rated !== false) expect(await hold(waiting)).toEqual([]);
    const { header, table } = beginMatch({ ...waiting, house: { ...waiting.house, ...overrides } }, ['', '']);
    await run((db) => startMatch(db, header, table, [ratingHooks]));
    const claim = { matchId: header.id, epoch: FIRST_EPOCH };
    const finish =
      (result, publicAt = 0) =>
      (db) =>
        finishMatch(db, { claim, result, publicAt, table }, [ratingHooks]);
    return Object.assign(finish, { id: header.id });
  }

  test('a match that is finished two ways at once, and then again, is rated once by the result that is stored', async () => {
    const people = await two();
    const finish = await begin(people);
    const stored = await Promise.all([run(finish(winOf(0))), other.writes.run(finish(winOf(1)))]);
    expect(stored.toSorted()).toEqual([false, true]);
    const winner = stored.indexOf(true);
    expect(await run(finish(winOf(winner)))).toBe(true);
    expect(await latest(people[winner])).toMatchObject({ games: 1, rating: expect.closeTo(1662.3, 1) });
    expect(await latest(people[1 - winner])).toMatchObject({ games: 1, rating: expect.closeTo(1337.7, 1) });
  });

  test('when a result is rolled back, so are its ratings', async () => {
    const people = await two();
    const finish = await begin(people);
    await expect(
      run((db) => finish(winOf(0))(db).then(() => Promise.reject(new TypeError()))),
    ).rejects.toThrow();
    expect(await latest(people[0])).toBeUndefined();
    expect(await run(finish(winOf(1)))).toBe(true);
    expect((await latest(people[0])).rating).toBeLessThan(1500);
  });

  test('void and abandoned matches free their players unrated, and a draw between equals moves only the deviation', async () => {
    const people = await two();
    for (const reason of ['void', 'abandoned']) await run((await begin(people))(noContest(reason)));
    expect(await latest(people[0])).toBeUndefined();
    await run((await begin(people))(rankByScore('score', [5, 5], () => false)));
    expect(await latest(people[0])).toMatchObject({ rating: 1500, deviation: expect.closeTo(290.3, 1) });
  });

  test('a rating changes more after a long time without games', async () => {
    const people = await two();
    await storeRating(server.store, people[0].id, { rated_at: Date.now() - 365 * 86_400_000 });
    await storeRating(server.store, people[1].id);
    await run((await begin(people))(winOf(0)));
    expect((await latest(people[0])).rating - 1500).toBeGreaterThan(
      5 * (1500 - (await latest(people[1])).rating),
    );
  });

  test('the store grants a player one of two rated seats requested at once, and none to a bot or a pair at its daily limit', async () => {
    for (let round = 0; round < 5; round++) {
      const people = await two();
      const barred = await Promise.all([hold(tableFor(people)), hold(tableFor(people.toReversed()), other)]);
      expect(barred.map(({ length }) => length).sort()).toEqual([0, 2]);
    }
    const [a, b] = await two();
    const bot = await a.api.createGuest({ bot: true });
    expect(await hold(tableFor([a, bot]))).toEqual([bot.id]);
    for (let games = 1; games <= PAIR_GAMES_A_DAY; games++)
      await storeRating(server.store, a.id, { games, rival_id: b.id });
    expect(await hold(tableFor([a, b]))).toEqual([a.id, b.id]);
    await run((db) =>
      db
        .updateTable('ratings')
        .set({ rated_at: Date.now() - 86_400_001 })
        .where('player_id', '=', a.id)
        .execute(),
    );
    expect(await hold(tableFor([a, b]))).toEqual([]);
  });

  test('a leaderboard is in order, without guests, bots, provisional ratings or older ones', async () => {
    const enter = async (name, player, rating) => {
      const id = newId();
      const row = { id, name, name_key: name, login: name, bot: 0, created_at: 0, generation: 0, ...player };
      await run((db) => db.insertInto('players').values(row).execute());
      await storeRating(server.store, id, { mode: 'clash', ...rating });
      return id;
    };
    const second = await enter('second', {}, { rating: 1600, games: 2 });
    await storeRating(server.store, second, { mode: 'clash', rating: 1900, replaced_at: 1 });
    await enter('first', {}, { rating: 1700 });
    await enter('guest', { login: null });
    await enter('bot', { bot: 1 });
    await enter('new', {}, { settled_until: 0 });
    await enter('idle', {}, { settled_until: Date.now() - 1 });
    const { leaders } = await members.platform().api.leaderboard('clash');
    expect(leaders.map(({ name, rating }) => `${name} ${rating}`)).toEqual(['first 1700', 'second 1600']);
  });

  test('nothing shows a result before it is public, even to its player', async () => {
    const people = [await members.account(), await members.person()];
    const [{ api, id }] = people;
    await storeRating(server.store, id);
    const finish = await begin(people);
    const seen = () =>
      Promise.all([api.profile(id), api.history(id), api.leaderboard('duel'), api.ratingChanges(finish.id)]);
    const before = await seen();
    expect(before[2].leaders).toMatchObject([{ id, rating: 1500, games: 1 }]);
    await run(finish(winOf(0), Date.now() + 60_000));
    expect((await latest(people[0])).games).toBe(2);
    expect(await seen()).toEqual(before);
  });

  test('a history is paged, newest first, and only its owner sees its private matches', async () => {
    const people = await two();
    const [{ api, id }, rival] = people;
    const hidden = await begin(people, { rated: false, listed: false });
    await run(hidden(winOf(0)));
    const ids = [];
    for (let count = 0; count < 21; count++) {
      const finish = await begin(people, { rated: count === 20 });
      await run(finish(winOf(0)));
      ids.unshift(finish.id);
    }
    const first = await rival.api.history(id);
    const rest = await rival.api.history(id, first.next);
    expect([...first.matches, ...rest.matches].map((match) => match.id)).toEqual(ids);
    expect(first.matches.slice(0, 2)).toMatchObject([{ seat: 0, change: 162 }, { change: null }]);
    expect(rest.next).toBeNull();
    expect((await api.history(id, first.next)).matches.at(-1)).toMatchObject({
      id: hidden.id,
      listed: false,
    });
    expect(await api.history(id, 'NOT_AN_ID')).toMatchObject({ code: 'bad_request' });
    expect(await api.history('nobody')).toMatchObject({ code: 'not_found' });
  });
});
