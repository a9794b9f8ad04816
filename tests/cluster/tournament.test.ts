import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { TournamentLoad } from '../../server/cli/bots/tournament-load.ts';
import { duel } from '../../shared/modes/duel.ts';
import { inCluster } from '../support/cluster.ts';
import { until } from '../support/until.ts';

inCluster('a tournament in a cluster', {}, (cluster) => {
  test('finishes when the process that runs it is killed for good, with each pairing played once', async () => {
    const platform = () => nodePlatform(new URL(cluster.url));
    const { api } = platform();
    const plan = { platform, mode: duel, options: { turns: 2 }, thinkMs: 300, format: 'swiss', players: 8 };
    const load = new TournamentLoad(plan);
    const running = load.run(() => undefined);
    await until(async () => load.id && (await api.tournament(load.id)).rounds.length === 2, 60_000);

    const [{ process_id }] = await cluster.query(
      "select process_id from leases where name like 'tournament:%'",
    );
    const direct = nodePlatform(new URL(cluster.directTo(0).url));
    direct.api.token = (await direct.api.createGuest()).token;
    const { reservation } = await direct.api.join((await direct.api.createTable({ mode: 'duel' })).seatLink);
    await cluster.games[reservation.processId === process_id ? 0 : 1].kill();

    expect((await running).causes).toEqual({});
    const played = (await api.tournament(load.id)).rounds.flat();
    expect(played.map(({ games }) => games.length)).toEqual(Array(12).fill(1));
    expect(await cluster.query('select id from matches')).toHaveLength(12);
    expect(cluster.errors()).toEqual([]);
  }, 180_000);
});
