import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { TournamentLoad } from '../../server/cli/bots/tournament-load.ts';
import { duel } from '../../shared/modes/duel.ts';
import { onEachDatabase } from '../support/databases.ts';
import { ServerProcess } from '../support/process.ts';
import { until } from '../support/until.ts';

const PLAYERS = 31;

onEachDatabase((newLocation) => {
  // These mostly wait for countdowns, and each has its own server and store.
  test.concurrent.each([
    ['swiss', 75],
    ['knockout', 30],
  ])(
    `a %s of ${PLAYERS} finishes through a kill in mid-round, with each of its %i pairings played once`,
    async (format, pairings) => {
      const server = new ServerProcess(await newLocation(), { LANTERNFALL_LOG_LEVEL: 'warn' });
      await server.start();
      try {
        const platform = () => nodePlatform(new URL(server.url));
        const { api } = platform();
        const plan = { platform, mode: duel, options: { turns: 2 }, thinkMs: 300, format, players: PLAYERS };
        const load = new TournamentLoad(plan);
        const running = load.run(() => undefined);

        await until(async () => load.id && (await api.tournament(load.id)).rounds.length === 2, 90_000);
        const moves = load.tally.counts.inputs + 10;
        await until(() => load.tally.counts.inputs >= moves);
        const before = await api.tournament(load.id);
        await server.kill();
        expect(before.phase).toBe('playing');
        await server.start();

        const report = await running;
        expect(report.causes).toEqual({});
        expect(report.reconnects).toBeGreaterThan(0);
        expect(new Set(report.standings.map(({ id }) => id)).size).toBe(PLAYERS);

        const { rounds } = await api.tournament(load.id);
        const playersOf = (round) => round.map(({ players }) => players);
        expect(rounds[0]).toEqual(before.rounds[0]);
        expect(playersOf(rounds[1])).toEqual(playersOf(before.rounds[1]));
        const played = rounds.flat().filter(({ by }) => by !== 'bye');
        expect(new Set(played.map(({ players }) => players.toSorted().join())).size).toBe(pairings);
        const { matches } = await (await fetch(`${server.url}/api/matches?status=finished&limit=200`)).json();
        const counted = played.flatMap(({ games }) => games.map(({ id }) => id));
        expect(matches.map(({ id }) => id).toSorted()).toEqual(counted.toSorted());
        expect(server.log).toBe('');
      } finally {
        await server.kill();
      }
    },
    300_000,
  );
});
