import { MODES } from '../../../shared/modes/registry.ts';
import { tableSettingsOf } from '../../../shared/protocol/state.ts';
import { useServer } from '../../support/server.ts';
import { hostTournament } from '../../support/tournaments.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer({}, { tournamentPollMs: 30, betweenGamesMs: 200 });
const host = (names, settings) => hostTournament(visitors, names, settings);
const finished = ({ phase }) => phase === 'finished';
const winners = ({ winners, entrants }) => winners.map((player) => entrants[player].name);
const stateOf = (tab) => tableSettingsOf(tab.state).fixture.state;

afterEach(() => expect(server.errors).toEqual([]));

test('a series plays on with no click, unrated, and its table then starts no more games', async () => {
  const event = await host(['Ann', 'Bob'], { bestOf: 3 });
  await event.start();
  const [ann, bob] = await event.sitDown('Ann', 'Bob');
  expect(tableSettingsOf(ann.state)).toMatchObject({ rated: false, host: null });
  for (const [game, loser] of [bob, ann, bob].entries()) {
    await until(() => loser.state.game === game + 1 && loser.playing);
    await loser.resign();
  }
  await until(() => stateOf(ann) === 'over');
  await Promise.all([ann.ready(), bob.ready()]);
  const published = await event.when(finished);
  expect(winners(published)).toEqual(['Ann']);
  expect(published.rounds[0][0].games).toHaveLength(3);
  expect(ann.state.game).toBe(3);
});

test('bots play each other with nobody in the room, round after round', async () => {
  const event = await host([], { options: { turns: 1 }, breakSeconds: 0 });
  await event.order({ action: 'addBots', skill: 'easy', count: 3 });
  await event.start();
  const { rounds } = await until(async () => finished(await event.read()) && event.read(), 50_000);
  expect(rounds.map((round) => round.map(({ by }) => by))).toEqual([
    ['play', 'bye'],
    ['play', 'bye'],
  ]);
});

test('a player who does not show up forfeits, and if neither does both lose', async () => {
  const event = await host(['Ann', 'Bob', 'Cy', 'Di'], {
    noShowSeconds: 2,
    format: 'knockout',
    breakSeconds: 0,
  });
  await event.start();
  await event.sit('Cy');
  const published = await event.when(finished);
  expect(published.rounds[0].map(({ by }) => by)).toEqual(['no_show', 'no_show']);
  expect(published.rounds[0].map(({ outcome }) => outcome)).toContain('neither');
  expect(winners(published)).toEqual(['Cy']);
});

test('leaving between games forfeits the series, even when ahead', async () => {
  const event = await host(['Ann', 'Bob'], { noShowSeconds: 2, bestOf: 3 });
  await event.start();
  const [ann, bob] = await event.sitDown('Ann', 'Bob');
  await bob.resign();
  ann.connection.close();
  const published = await event.when(finished);
  expect([winners(published), published.rounds[0][0].by]).toEqual([['Bob'], 'no_show']);
});

test('a pause stops games and no-show timers, through a restart', async () => {
  const event = await host(['Ann', 'Bob', 'Cy', 'Di'], { noShowSeconds: 2 });
  await event.start();
  const { rounds, entrants } = await event.read();
  const [tab] = await event.sitDown(...rounds[0][0].players.map((player) => entrants[player].name));
  await event.order({ action: 'pause', on: true });
  await until(() => tab.state.paused === 'host');
  await server.stop();
  await server.start();

  // A longer timer that starts later shows that the paused one would have run out.
  const clock = await host(['Eve', 'Flo'], { noShowSeconds: 3 });
  await clock.start();
  await clock.when(finished);
  expect((await event.read()).rounds).toEqual(rounds);
  expect(tab.playing).toBe(false);

  await event.order({ action: 'pause', on: false });
  await until(() => tab.playing);
  await event.when(({ rounds }) => rounds[0][1].by === 'no_show');
});

const VERSUS = MODES.filter(({ seats }) => seats.max >= 2).map(({ id }) => id);

test.each(VERSUS)('removing a player in the middle of a %s game ends it, and the series', async (mode) => {
  const event = await host(['Ann', 'Bob'], { mode, bestOf: 5 });
  await event.start();
  const [ann, bob] = await event.sitDown('Ann', 'Bob');
  await event.order({ action: 'remove', id: bob.connection.admission.playerId });
  await until(() => stateOf(ann) === 'over');
  expect(ann.result.winner).toBe(ann.seat);
  expect(winners(await event.when(finished))).toEqual(['Ann']);
});

test('under a delay, neither the page, the CSV nor the next round shows a result early', async () => {
  const event = await host(['Ann', 'Bob', 'Cy'], { delaySeconds: 3, breakSeconds: 0 });
  await event.start();
  const csv = async () => (await fetch(`${server.url}/api/tournaments/${event.id}/standings.csv`)).text();
  const [before, csvBefore] = [await event.read(), await csv()];
  const [tab] = await event.sitDown(
    ...before.rounds[0][0].players.map((player) => before.entrants[player].name),
  );
  const earliest = Date.now() + 3000;
  await tab.resign();
  await until(() => stateOf(tab) === 'over');
  expect(await event.order({ action: 'start', round: 2 })).toMatchObject({ code: 'in_play' });
  const changes = [
    event.when((published) => JSON.stringify(published) !== JSON.stringify(before)),
    until(async () => (await csv()) !== csvBefore),
  ];
  await Promise.race(changes);
  expect(Date.now()).toBeGreaterThanOrEqual(earliest);
  await Promise.all([...changes, event.when(({ rounds }) => rounds.length === 2)]);
});
