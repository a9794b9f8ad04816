import { orThrow } from '../../server/cli/game-flags.ts';
import { GUESSES } from '../../server/players/password-limits.ts';
import { tableSettingsOf } from '../../shared/protocol/state.ts';
import { Members, PASSWORD } from '../support/accounts.ts';
import { inCluster } from '../support/cluster.ts';
import { playMove, playToEnd } from '../support/players.ts';
import { lanternfall } from '../support/process.ts';
import { hostTournament } from '../support/tournaments.ts';
import { until } from '../support/until.ts';

inCluster('people who reach different processes', {}, (cluster) => {
  const [east, west] = [0, 1].map((index) => new Members(cluster.directTo(index)));
  afterEach(() => {
    for (const visitors of [east, west]) visitors.leave();
    expect(cluster.errors()).toEqual([]);
  });

  test('play one match, which a spectator follows and chats about from a room in the other process', async () => {
    const { host, seatLink, watchLink } = await east.host({ options: { turns: 2 } });
    const spectator = await west.open(watchLink, await west.guest('Fan'));
    orThrow(await spectator.say('Good luck'));
    await until(() => host.connection.chat.at(-1)?.text === 'Good luck' && host.state.viewers === 1);
    const friend = await west.open(seatLink, await west.guest('Friend'));
    expect([host, friend, spectator].map(cluster.hostOf)).toEqual([0, 0, 1]);

    await playToEnd([host, friend]);
    await until(() => spectator.verdict);
    expect([host, friend, spectator].map(({ verdict }) => verdict)).toEqual([
      'verified',
      'verified',
      'consistent',
    ]);
  });

  test('get one room when they open a link at the same moment', async () => {
    const people = await Promise.all([east.guest(), west.guest()]);
    for (let round = 0; round < 10; round++) {
      const { seatLink } = await people[0].api.createTable({ mode: 'duel' });
      const admissions = await Promise.all(people.map(({ api }) => api.join(seatLink)));
      expect(new Set(admissions.map((admission) => orThrow(admission).reservation.roomId)).size).toBe(1);
    }
  });

  test('see one lobby, which a room leaves when it closes', async () => {
    const tables = await Promise.all([east, west].map((side) => side.host({ hosted: true, listed: true })));
    await east.host({ hosted: true, listed: false });
    const listedAt = async (side) =>
      (await side.platform().api.rooms()).rooms.map(({ seatLink }) => seatLink);
    for (const side of [east, west])
      expect((await listedAt(side)).toSorted()).toEqual(tables.map(({ seatLink }) => seatLink).toSorted());
    east.leave();
    await until(async () => (await listedAt(west)).join() === tables[1].seatLink);
  });

  test('are paired by one queue, and rated once', async () => {
    const people = [await east.account(), await west.account()];
    const tabs = await east.ratedGame(people);
    await playMove(tabs);
    await tabs[0].resign();
    await until(() => tabs.every(({ verdict }) => verdict));
    const rows = await cluster.query(`select games from ratings where match_id = '${tabs[0].state.matchId}'`);
    expect(rows).toEqual([{ games: 1 }, { games: 1 }]);
  });

  test('play one tournament, whichever process receives its commands', async () => {
    const event = await hostTournament(east, ['Ash', 'Birch'], { format: 'knockout' });
    for (const name of ['Cedar', 'Elm']) await event.enter(name, await west.guest(name));
    let alive = ['Ash', 'Birch', 'Cedar', 'Elm'];
    for (const round of [1, 2]) {
      const organiser = west.platform(event.organiser.api.token);
      await until(async () => !(await event.order({ action: 'start', round }, organiser)).code);
      const tabs = await event.sitDown(...alive);
      alive = alive.filter((_, index) => tabs[index].seat === 0);
      await Promise.all(tabs.filter(({ seat }) => seat === 1).map((tab) => tab.resign()));
      await event.when(({ phase }) => phase === (round === 1 ? 'break' : 'finished'));
    }
    const { rounds } = await west.platform().api.tournament(event.id);
    expect(rounds.map((boards) => boards.map(({ games }) => games.length))).toEqual([[1, 1], [1]]);
  });

  test('cannot change a table through a process that has lost its lease without knowing', async () => {
    const { host, seatLink } = await east.host({ hosted: true });
    const { processId } = host.connection.admission.reservation;
    const [{ id }] = await cluster.query(`select id from tables where seat_link = '${seatLink}'`);
    await cluster.query(
      `update leases set process_id = (select id from processes where id <> '${processId}') where name = 'play:${id}'`,
    );
    expect(await host.host({ action: 'lock', on: true })).toBeDefined();
    await until(() => host.online && cluster.hostOf(host) === 1);
    expect(tableSettingsOf(host.state).locked).toBe(false);
  });

  test('are safe from a process that is started on their database without Redis', async () => {
    const env = { DATABASE_URL: cluster.databaseUrl, PORT: '0' };
    const { code, stderr } = await lanternfall(['serve'], { env, cwd: cluster.folder });
    expect([code, stderr]).toEqual([1, expect.stringContaining('A cluster is using this database')]);
  });

  test('share one count of wrong passwords', async () => {
    const { name } = await east.account();
    const guess = (index) => [east, west][index % 2].platform().api.signIn(name, `not ${PASSWORD}`);
    for (let index = 0; index < GUESSES.perSource; index++)
      expect((await guess(index)).code).toBe('unauthorized');
    expect((await guess(0)).code).toBe('rate_limited');
  });
});
