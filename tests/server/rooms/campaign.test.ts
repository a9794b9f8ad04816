import { orThrow } from '../../../server/cli/game-flags.ts';
import { loadProgress, recordAchievement } from '../../../server/tables/progress.ts';
import { Random } from '../../../shared/game/random.ts';
import { campaign } from '../../../shared/modes/campaign.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { lose, nextGame } from '../../support/hosting.ts';
import { playMove, Visitors } from '../../support/players.ts';
import { TestServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

/** Plays the level well, and retries if bad luck loses it. */
async function win(player) {
  const settings = JSON.parse(player.state.settings);
  const random = new Random('campaign', 'test');
  while (!player.result?.stars) {
    if (player.result) await nextGame([player]);
    orThrow(await player.input(campaign.bot.choose(player.state.view, 0, settings, 'hard', random)));
  }
}

onEachDatabase((newLocation) => {
  let server, visitors;
  beforeAll(async () => {
    server = new TestServer(await newLocation());
    visitors = new Visitors(server);
    await server.start();
  });
  afterEach(() => visitors.leave());
  afterAll(() => server.stop());

  async function begin() {
    const table = await visitors.host({ mode: 'campaign' });
    await until(() => table.host.playing);
    return table;
  }

  test('only a win on the server unlocks the next level, for that player alone', async () => {
    const { host } = await begin();
    const open = (level, { api } = host) => api.createTable({ mode: 'campaign', options: { level } });
    await lose(host, [host]);
    expect(await open(2)).toEqual({ code: 'level_locked', message: 'level: win level 1 first.' });
    expect(await host.api.progress('campaign')).toEqual({ stages: [] });

    await win(host);
    const { stars, scores } = host.result;
    expect(await host.api.progress('campaign')).toEqual({ stages: [{ stage: 1, stars, score: scores[0] }] });
    expect(await open(2)).toHaveProperty('seatLink');
    expect(await open(3)).toMatchObject({ code: 'level_locked' });
    expect(await open(2, await visitors.guest())).toMatchObject({ code: 'level_locked' });
  });

  test('no host action or setting leads past a locked level', async () => {
    const order = { action: 'configure', mode: 'campaign', options: { level: 9 } };
    const { host } = await begin();
    await lose(host, [host]);
    expect(await host.host(order)).toMatchObject({ code: 'forbidden' });
    expect(await host.leave()).toMatchObject({ code: 'forbidden' });
    expect(await (await visitors.host({ hosted: true })).host.host(order)).toMatchObject({
      code: 'forbidden',
    });
    for (const request of [{ options: { moves: 999 } }, { bots: ['hard'] }])
      expect(await host.api.createTable({ mode: 'campaign', ...request })).toMatchObject({
        code: 'bad_options',
      });
  });

  test('progress keeps the most stars and the highest score, though they came in different games', async () => {
    for (const [game, [stars, score]] of [
      [3, 100],
      [1, 900],
      [2, 500],
    ].entries()) {
      const earned = { playerId: 'player', mode: 'campaign', stage: 4, stars, score };
      await server.store.writes.run((db) => recordAchievement(db, earned, `game${game}`, 0));
    }
    expect(await loadProgress(server.store.queries, 'player', 'campaign')).toEqual([
      { stage: 4, stars: 3, score: 900 },
    ]);
  });

  test('a solo game waits while its player is away', async () => {
    const { host, watchLink } = await begin();
    const spectator = await visitors.open(watchLink);
    host.connection.close();
    await until(() => spectator.state.paused === 'players');
    await playMove([await visitors.reopen(host), spectator]);
    expect(spectator.state).toMatchObject({ paused: '', seq: 1 });
  });
});
