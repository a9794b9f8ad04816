import { sweep, UNUSED_MS } from '../../../server/app/cleanup.ts';
import { steadyClock } from '../../../server/platform/steady-clock.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { checkReplay } from '../../../shared/replay/verify.ts';
import { useMembers } from '../../support/accounts.ts';
import { fieldOf, steer } from '../../support/bricks.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { playMove, Visitors } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { useTunnel } from '../../support/tunnel.ts';
import { until } from '../../support/until.ts';

describe('when the network stalls', () => {
  const { server, visitors } = useServer({}, { countdownMs: 300 });
  const tunnel = useTunnel(server);
  const behindTunnel = new Visitors(tunnel);
  afterEach(() => behindTunnel.leave());

  test.each([
    ['alone', { mode: 'bricks-solo' }],
    ['against a bot', { mode: 'bricks-versus', bots: ['easy'] }],
  ])('a brick game %s does not run ahead of its player, and resumes by itself', async (_, request) => {
    const { host, watchLink } = await behindTunnel.host(request);
    const spectator = await visitors.open(watchLink);
    steer(host);
    await until(() => host.state.view && fieldOf(host).tick > 100);

    tunnel.hold(true);
    const played = host.predictor.field.tick;
    await until(() => spectator.state.paused === 'players');
    await until(() => host.predictor.stalled);
    for (const { tick } of spectator.state.view.seats) expect(tick).toBeLessThanOrEqual(played);
    const frozen = host.predictor.field;

    tunnel.hold(false);
    await until(() => fieldOf(host).tick > frozen.tick + 30);
    expect([fieldOf(host).ballsLost, host.connection.reconnects]).toEqual([frozen.ballsLost, 0]);
    await host.resign();
    expect(await until(() => host.verdict)).toBe('verified');
  });

  test('a client that was itself frozen resumes the game', async () => {
    const { host } = await visitors.host({ mode: 'bricks-solo' });
    await until(() => host.state.view && host.state.paused === 'players');
    expect(fieldOf(host).tick).toBe(0);
    steer(host);
    await until(() => fieldOf(host).tick > 30);
  });

  test('a game between two people pauses for neither of them', async () => {
    const { host, friend } = await visitors.match({ mode: 'bricks-versus' });
    await until(() => fieldOf(host).tick > 90);
    expect(await friend.host({ action: 'pause', on: true })).toMatchObject({ code: 'not_host' });
  });
});

onEachDatabase((newLocation) => {
  const { server, members } = useMembers(newLocation, { suspendMs: 50, abandonMs: 50 });
  const stored = (tab) => loadMatch(server.store.queries, tab.state.matchId);

  async function walkAway(tab) {
    tab.connection.close();
    await until(() => !server.roomOf(tab));
  }

  async function later(ms, act) {
    const { now } = steadyClock;
    steadyClock.now = () => now() + ms;
    await act().finally(() => (steadyClock.now = now));
  }

  test.each([
    ['a Campaign level', { mode: 'campaign' }],
    ['a race against a bot', { mode: 'race', bots: ['easy'] }],
  ])(
    '%s keeps no room while its player is away, and is there a day later, through a restart',
    async (_, request) => {
      const { host } = await members.host({ ...request, listed: true });
      await playMove([host]);
      await walkAway(host);
      const isListed = async () =>
        (await host.api.matches('live')).matches.some(({ id }) => id === host.state.matchId);
      await server.stop();
      await server.start();
      expect([(await stored(host)).suspended, await isListed()]).toEqual([true, false]);

      await later(24 * 3_600_000, async () => {
        await sweep(server.store, [], AbortSignal.timeout(5000));
        const spectator = await members.open(host.connection.admission.watchLink);
        expect(spectator.state.paused).toBe('players');
        const back = await members.reopen(host);
        expect(back.state).toMatchObject({ matchId: host.state.matchId, result: '' });
        expect(back.state.view.seats[0]).toEqual(host.state.view.seats[0]);
        await until(() => back.playing && spectator.playing);
        expect(await isListed()).toBe(true);
      });
    },
  );

  test('a brick game that is never resumed ends as left, and its score counts', async () => {
    const { host } = await members.host({ mode: 'bricks-solo' });
    steer(host);
    await until(() => host.state.view && fieldOf(host).score > 0);
    await host.host({ action: 'pause', on: true });
    await walkAway(host);

    await later(UNUSED_MS.soloGame + 1000, async () => {
      await sweep(server.store, [], AbortSignal.timeout(5000));
      const { result } = checkReplay(await host.api.replayText(host.state.matchId)).replay;
      expect(result.reason).toBe('away');
      expect(result.scores[0]).toBeGreaterThanOrEqual(fieldOf(host).score);
      expect((await host.api.highScores('bricks-solo')).scores).toEqual([
        { name: 'Host', score: result.scores[0], matchId: host.state.matchId },
      ]);
    });
  });
});
