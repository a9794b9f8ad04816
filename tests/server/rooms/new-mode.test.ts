import { selfplay } from '../../../shared/bots/selfplay.ts';
import { MODES } from '../../../shared/modes/registry.ts';
import { checkReplay } from '../../../shared/replay/verify.ts';
import { sticks } from '../../fixtures/sticks.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

// This stands in for the mode's line in the registry. Jest isolates modules, so other test files are not affected.
MODES.push(sticks);

const { server, visitors } = useServer();

test('a new mode is hosted, listed, played by a bot, watched, recovered and verified', async () => {
  const request = { mode: 'sticks', options: { pile: 10 }, bots: ['hard'], hosted: true, listed: true };
  const { host, seatLink, watchLink } = await visitors.host(request);
  expect((await host.api.rooms()).rooms).toMatchObject([{ mode: 'sticks', taken: 2, seatLink }]);
  const spectator = await visitors.open(watchLink);
  const everyone = [host, spectator];
  await host.ready();
  expect(await host.host({ action: 'start' })).toBeUndefined();

  const hostsTurn = () => host.playing && host.hasTurn;
  await until(hostsTurn);
  expect(await host.input({ take: 4 })).toMatchObject({ code: 'bad_request' });
  expect(await host.input({ take: 1 })).toBeUndefined();
  await until(() => everyone.every(({ state }) => state.view?.seats[0].taken === 1));
  const { matchId } = host.state;

  await server.stop();
  await server.start();
  await until(() => everyone.every((tab) => tab.connection.reconnects === 1 && tab.online));
  expect(host.state.matchId).toBe(matchId);
  expect(host.state.view.seats[0].taken).toBe(1);

  while ((await until(() => host.result || hostsTurn())) === true) {
    const { seq } = host.state;
    expect(await host.input({ take: 1 })).toBeUndefined();
    await until(() => host.state.seq > seq);
  }
  await until(() => everyone.every((tab) => tab.verdict));
  expect(everyone.map(({ verdict }) => verdict)).toEqual(['verified', 'consistent']);
  expect(spectator.state.view).toEqual(host.state.view);
  const { replay } = checkReplay(await host.api.replayText(matchId));
  expect(replay.result).toMatchObject({ reason: 'last_stick', winner: 1 });
  expect(server.errors).toEqual([]);
});

test('its bots play offline too', () => {
  const replay = selfplay(sticks, sticks.options.parse({}), ['easy', 'hard'], 'offline');
  expect(checkReplay(JSON.stringify(replay)).replay.result.reason).toBe('last_stick');
});
