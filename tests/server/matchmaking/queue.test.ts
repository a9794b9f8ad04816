import { orThrow } from '../../../server/cli/game-flags.ts';
import { canMeet, sortIntoPairs } from '../../../server/matchmaking/pairing.ts';
import { PAIR_GAMES_A_DAY } from '../../../server/ratings/rated-seats.ts';
import { MAX_MESSAGES_PER_SECOND } from '../../../server/rooms/internals/incoming.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { MODES } from '../../../shared/modes/registry.ts';
import { tableSettingsOf } from '../../../shared/protocol/state.ts';
import { useMembers } from '../../support/accounts.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { storeRating } from '../../support/ratings.ts';
import { until } from '../../support/until.ts';

test('two players who can be paired are put side by side, skipping one between them whom neither can play', () => {
  const waiting = (id, rating, capped = []) => ({ seeker: { id, rating, capped } });
  const sorted = [waiting('a', 1500), waiting('b', 1510, ['a', 'c']), waiting('c', 1520)];
  expect(sortIntoPairs(sorted, canMeet).map(({ seeker }) => seeker.id)).toEqual(['a', 'c', 'b']);
});

onEachDatabase((newLocation) => {
  const { server, members } = useMembers(newLocation);
  const two = () => Promise.all([members.person(), members.person()]);
  const ratingsOf = async ({ api, id }) => (await api.profile(id)).ratings;

  test.each(MODES.filter(({ seats }) => seats.max > 1).map(({ id }) => id))(
    'two guests are paired in %s, and a resignation changes both ratings',
    async (mode) => {
      const people = await two();
      const [loser] = await members.ratedGame(people, mode);
      expect(tableSettingsOf(loser.state)).toMatchObject({ rated: true, host: null, listed: true });
      orThrow(await loser.resign());
      expect(await ratingsOf(people[0])).toEqual([
        { mode, rating: 1338, provisional: true, games: 1, chart: [1500, 1338] },
      ]);
      expect(await ratingsOf(people[1])).toMatchObject([{ rating: 1662 }]);
    },
  );

  test('there is no queue for a solo mode, an unknown one, or a caller with no token', async () => {
    const { api } = await members.person();
    expect(await api.joinQueue('campaign')).toMatchObject({ code: 'unknown_mode' });
    expect(await api.joinQueue('chess')).toMatchObject({ code: 'unknown_mode' });
    expect(await members.platform().api.joinQueue('duel')).toMatchObject({ code: 'unauthorized' });
  });

  test('players whose stored ratings are far apart are paired only once the window has widened that far', async () => {
    const [strong, weak] = await two();
    await storeRating(server.store, strong.id, { rating: 2500 });
    const queues = [await members.queue(strong), await members.queue(weak)];
    let widest = 0;
    queues[1].room.onMessage('status', ({ window = 0 }) => (widest = Math.max(widest, window)));
    await until(() => queues[1].status.phase === 'paired');
    expect(widest).toBeGreaterThanOrEqual(980);
    expect(queues[1].status.rival).toMatchObject({ id: strong.id, rating: 2500, provisional: false });
  });

  test('a second tab takes the place of the first, and is never paired with it', async () => {
    const person = await members.person();
    const [first, second] = [await members.queue(person), await members.queue(person)];
    await until(() => first.problem?.code === 'replaced' && second.status.window > 200);
    expect(second.status).toMatchObject({ phase: 'waiting', others: 0 });
  });

  test('a player who confirmed waits again when the rival does not, and is paired with the next to join', async () => {
    server.timing.readyMs = 1000;
    const [keen, idle] = await members.paired(await two());
    keen.confirm();
    await until(() => idle.problem?.code === 'not_ready' && keen.status.rivalLeft);
    const next = await members.person();
    await members.queue(next);
    await until(() => keen.status.rival?.id === next.id);
    expect(keen.status.confirmed).toBe(false);
  });

  test('an early or unknown message is refused, and a flood closes the socket', async () => {
    const { room } = await members.queue(await members.person());
    expect(await room.request('confirm')).toMatchObject({ error: { code: 'not_paired' } });
    const refused = new Promise((resolve) => room.onMessage('refused', resolve));
    room.send('rank', 3000);
    expect(await refused).toMatchObject({ error: { code: 'bad_request' } });
    for (let count = 0; count < 3 * MAX_MESSAGES_PER_SECOND; count++) room.send('confirm');
    await until(() => !room.connection.isOpen);
  });

  test('someone who confirms in two queues at once gets one table, and the other rival keeps waiting', async () => {
    const [both, first] = await two();
    const queues = [
      ...(await members.paired([both, first])),
      ...(await members.paired([both, await members.person()], 'race')),
    ];
    for (const queue of queues) queue.confirm();
    await until(() => queues[0].status?.seatLink && queues[2].status?.seatLink);
    expect(queues[0].status.seatLink).toBe(queues[2].status.seatLink);
    expect([queues[1].status.phase, queues[3].status.phase].sort()).toEqual(['seated', 'waiting']);
  });

  test('two players who reach their daily limit of games together are paired only with others', async () => {
    const people = await two();
    for (let games = 1; games < PAIR_GAMES_A_DAY; games++)
      for (const seat of [0, 1])
        await storeRating(server.store, people[seat].id, { games, rival_id: people[1 - seat].id });
    const [tab] = await members.ratedGame(people);
    await tab.resign();
    const queues = [await members.queue(people[0]), await members.queue(people[1])];
    await until(() => queues.every(({ status }) => status.window > 600));
    const third = await members.queue(await members.person());
    await until(() => third.status.phase === 'paired');
  });

  test('a table that never begins tells its waiting player, rates nobody, and frees both', async () => {
    server.timing.beginMs = 1000;
    const people = await two();
    const link = await members.seated(people);
    const tab = await members.open(link, people[0]);
    await until(() => tab.connection.problem?.code === 'never_began');
    expect(await people[1].api.join(link)).toMatchObject({ code: 'never_began' });
    expect(await ratingsOf(people[0])).toEqual([]);
    expect(await members.seated(people)).not.toBe(link);
  });

  test('a player who stays away from a rated game loses it, and a rematch is not rated', async () => {
    server.timing.forfeitMs = 100;
    const people = await two();
    const [gone, stayed] = await members.ratedGame(people, 'race');
    gone.connection.close();
    expect(await until(() => stayed.result)).toMatchObject({ reason: 'last_standing', winner: stayed.seat });

    const back = await members.reopen(gone);
    await Promise.all([back.ready(), stayed.ready()]);
    await until(() => stayed.state.game === 2 && stayed.playing);
    orThrow(await stayed.resign());
    expect(await ratingsOf(people[1])).toMatchObject([{ rating: 1662, games: 1 }]);
  });

  test('when both connections break, as they do if a proxy stops, the game waits and nobody loses', async () => {
    Object.assign(server.timing, { forfeitMs: 100, abandonMs: 500 });
    const people = await two();
    const tabs = await members.ratedGame(people);
    for (const { ref } of [...server.roomOf(tabs[0]).clients]) ref.terminate();
    members.leave();
    const { result } = await until(async () => {
      const stored = await loadMatch(server.store.queries, tabs[0].state.matchId);
      return stored.result && stored;
    });
    expect(result.reason).toBe('abandoned');
    expect(await ratingsOf(people[0])).toEqual([]);
  });

  test('a rated game is on TV ahead of a newer unrated one, and only its players have seats', async () => {
    const people = await two();
    for (const { id } of people) await storeRating(server.store, id, { rating: 2400 });
    const [tab] = await members.ratedGame(people);
    await members.match({ listed: true });
    expect(await people[0].api.tv()).toEqual({ watchLink: tab.connection.admission.watchLink });
    expect((await members.open(tab.connection.link, await members.person())).seat).toBeUndefined();
  });

  test('after a restart the queue fills again, and a rated game still holds its players and is rated', async () => {
    const people = await two();
    const [tab] = await members.ratedGame(people);
    const queue = await members.queue(await members.person());
    await server.stop();
    await until(() => !queue.status && !tab.online);
    await server.start();
    await until(() => queue.status && tab.playing);
    expect(await people[0].api.joinQueue('race')).toEqual({ seatLink: tab.connection.link });
    orThrow(await tab.resign());
    expect(await ratingsOf(people[0])).toMatchObject([{ rating: 1338, games: 1 }]);
    await members.queue(people[0]);
    await until(() => queue.status.phase === 'paired');
  });
});
