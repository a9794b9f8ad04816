import { Load } from '../../server/cli/bots/load.ts';
import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { bricksSolo } from '../../shared/modes/bricks-solo.ts';
import { bricksVersus } from '../../shared/modes/bricks-versus.ts';
import { fieldOf, steer } from '../support/bricks.ts';
import { onEachDatabase } from '../support/databases.ts';
import { Visitors } from '../support/players.ts';
import { ServerProcess } from '../support/process.ts';
import { until } from '../support/until.ts';

const ENV = { LANTERNFALL_OPERATOR_TOKEN: 'a-long-operator-token', LANTERNFALL_LOG_LEVEL: 'warn' };

onEachDatabase((newLocation) => {
  let server, visitors;
  beforeEach(async () => {
    server = new ServerProcess(await newLocation(), ENV);
    visitors = new Visitors(server);
    await server.start();
  });
  afterEach(() => {
    visitors.leave();
    return server.kill();
  });

  test('after a kill, a brick match resumes from its last stored tick with a countdown, and verifies', async () => {
    const { host, players, watchLink } = await visitors.match({
      mode: 'bricks-versus',
      options: { seconds: 6 },
    });
    const spectator = await visitors.open(watchLink);
    for (const player of players) steer(player);
    await until(() => fieldOf(host).tick > 150);
    await server.kill();
    await until(() => !host.online && !spectator.online);
    const [shown, stored] = [fieldOf(host).tick, fieldOf(spectator).tick];

    await server.start();
    await until(() => host.online && host.connection.clock.countdown > 0);
    expect(fieldOf(host).tick).toBeGreaterThanOrEqual(Math.max(stored, shown - 39));
    const everyone = [...players, spectator];
    await until(() => everyone.every((player) => player.verdict));
    expect(everyone.map(({ verdict }) => verdict)).toEqual(['verified', 'verified', 'consistent']);
    expect([host.result.reason, server.log]).toEqual(['time', '']);
  });

  test('load plays both brick modes through a kill, with no error and no desync', async () => {
    const platform = () => nodePlatform(new URL(server.url), ENV.LANTERNFALL_OPERATOR_TOKEN);
    const load = (mode, options) =>
      new Load({ platform, mode, options, matches: 4, spectators: 1, thinkMs: 0 });
    const loads = [load(bricksSolo, {}), load(bricksVersus, { seconds: 5 })];
    try {
      await until(() => loads.every((each) => each.report().inputs > 200));
      await server.kill();
      await server.start();
      await until(() => loads[1].report().finished >= 4, 30_000);
    } finally {
      await Promise.all(loads.map((each) => each.stop()));
    }
    for (const report of loads.map((each) => each.report())) {
      expect(report).toMatchObject({ errors: 0, desyncs: 0 });
      expect(report.reconnects).toBeGreaterThanOrEqual(8);
    }
  });
});
