import { Load } from '../../../server/cli/bots/load.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { findMode } from '../../../shared/modes/registry.ts';
import { hostedRoom, nextGame } from '../../support/hosting.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();

const logOf = async ({ state }) => (await loadMatch(server.store.queries, state.matchId)).recording.log;
const liveMatch = (player) => server.roomOf(player).liveTable.liveMatch;

/** Advances the match's clock, so that the test need not wait. */
function skipTo(player, time) {
  const { clock } = liveMatch(player);
  clock.stopAt(time);
  clock.start(0);
}

describe.each(['race', 'clash'])('in %s', (mode) => {
  test('a move on a board that is still moving is locked, and one after the time limit is late', async () => {
    const { host } = await visitors.match({ mode });
    await host.input(host.legalMove());
    skipTo(host, host.state.view.seats[0].readyAt - 500);
    expect(await host.input(host.legalMove())).toMatchObject({ code: 'locked' });
    skipTo(host, 1000 * JSON.parse(host.state.settings).seconds);
    expect(await host.input(host.legalMove())).toMatchObject({ code: 'late' });
    expect(await logOf(host)).toMatchObject([{ seat: 0 }, { event: 'timeout' }]);
  });

  test('everyone sees two simultaneous moves in the order of the log', async () => {
    const { host, players, watchLink } = await visitors.match({ mode });
    const everyone = [...players, await visitors.open(watchLink)];
    const replies = await Promise.all(players.map((player) => player.input(player.legalMove())));
    const order = (await logOf(host)).map(({ seat }) => seat);
    // The first move may stun the second player, or knock them out.
    expect(order.toSorted()).toEqual([0, 1].filter((seat) => !replies[seat]));
    await until(() => everyone.every(({ state }) => state.seq === order.length));
    for (const { shown, state } of everyone) {
      expect(shown.find(({ seq }) => seq === 1).view.seats.findIndex(({ n }) => n === 1)).toBe(order[0]);
      expect(state.view).toEqual(host.state.view);
    }
  });
});

test('a racer who is out is refused with an error code, and the others keep racing', async () => {
  const { host, friend, players } = await hostedRoom(visitors, { mode: 'race', seats: 3, bots: ['easy'] });
  await nextGame(players, host);
  await friend.resign();
  expect(await friend.input(friend.legalMove())).toMatchObject({ code: 'out' });
  expect(await host.input(host.legalMove())).toBeUndefined();
});

test('a player whom lightning has stunned is refused with an error code until the stun ends', async () => {
  const { host, friend, players } = await visitors.match({ mode: 'clash', options: { seconds: 600 } });
  const stunnedUntil = () => host.state.view.seats[1].stunnedUntil;
  while (host.result || stunnedUntil() === 0) {
    if (host.result) await until(() => friend.result).then(() => nextGame(players));
    skipTo(host, host.state.view.seats[0].readyAt);
    await host.input(host.legalMove());
  }
  skipTo(host, stunnedUntil() - 900);
  expect(await friend.input(friend.legalMove())).toMatchObject({ code: 'stunned' });
  skipTo(host, stunnedUntil());
  expect(await friend.input(friend.legalMove())).toBeUndefined();
});

test('load plays race, clash and campaign with no error and no desync', async () => {
  const plan = { platform: () => visitors.platform(), options: {}, matches: 2, spectators: 1, thinkMs: 20 };
  const loads = ['race', 'clash', 'campaign'].map((id) => new Load({ ...plan, mode: findMode(id) }));
  await until(() => loads.every((load) => load.report().inputs >= 8));
  for (const report of await Promise.all(loads.map((load) => load.stop())))
    expect(report).toMatchObject({ errors: 0, desyncs: 0, reconnects: 0 });
});
