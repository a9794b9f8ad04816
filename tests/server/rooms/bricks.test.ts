import { loadMatch } from '../../../server/tables/match-store.ts';
import { fieldOf, steer } from '../../support/bricks.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();
const versus = (seconds, more) => visitors.match({ mode: 'bricks-versus', options: { seconds }, ...more });
const stored = (player) => loadMatch(server.store.queries, player.state.matchId);
const storedTicks = async (player) =>
  (await stored(player)).recording.log
    .flatMap(({ seat, input }) => (seat === player.seat ? input : []))
    .join('').length;

afterEach(() => expect(server.errors.splice(0)).toEqual([]));

test('a last batch that is stored twice, because its answer was lost, leaves the room open', async () => {
  const { writes } = server.store;
  const commit = writes.commit.bind(writes);
  writes.commit = async (group) => {
    await commit(group);
    return commit(group);
  };
  try {
    const { players } = await versus(5);
    await until(() => players.every((player) => player.verdict));
    expect(players.map(({ verdict, connection }) => [verdict, connection.reconnects])).toEqual([
      ['verified', 0],
      ['verified', 0],
    ]);
  } finally {
    delete writes.commit;
  }
});

test('a player, a silent player and a bot end on the same tick, and a spectator sees the same game', async () => {
  const { host, friend, watchLink } = await versus(5, { seats: 3, bots: ['medium'] });
  const everyone = [host, friend, await visitors.open(watchLink)];
  steer(host);
  await until(() => host.result);
  expect((await stored(host)).result).toEqual(host.result);
  await until(() => everyone.every((player) => player.verdict));
  expect(everyone.map(({ verdict }) => verdict)).toEqual(['verified', 'verified', 'consistent']);
  expect(everyone[2].state.view).toEqual(host.state.view);
  expect(host.state.view.seats.map(({ tick }) => tick)).toEqual([300, 300, 300]);
  expect(new Set(host.shown.map(({ view }) => view?.seats[0].paddle)).size).toBeGreaterThan(5);
  // Players are also sent the ticks between batches. Spectators are sent only the batches.
  const ticksShown = ({ shown }) => new Set(shown.map(({ view }) => view?.seats[2].tick)).size;
  expect(ticksShown(host)).toBeGreaterThan(2 * ticksShown(everyone[2]));
});

test("a disconnected player's field runs on, and is theirs again when they return", async () => {
  const { host, friend } = await versus(60);
  friend.connection.close();
  await until(() => fieldOf(host, 1).tick > 60);
  const back = await visitors.reopen(friend);
  await until(() => (back.predictor.advance(() => 100), fieldOf(host, 1).paddle === 100));
  await back.resign();
  await until(() => host.verdict && back.verdict);
  expect([host.result.winner, host.verdict, back.verdict]).toEqual([0, 'verified', 'verified']);
});

test('bad intents are refused, and the player keeps the seat', async () => {
  const { host } = await versus(60);
  const bad = [
    { tick: 1, intents: [NaN] },
    { tick: 1, intents: [-Infinity] },
    '}}}',
    null,
    { tick: 9999, intents: [1] },
  ];
  const refusals = await Promise.all(bad.map((input) => host.input(input)));
  expect(refusals.map(({ code }) => code)).toEqual([...Array(4).fill('bad_request'), 'too_early']);
  await until(() => fieldOf(host).tick > 10);
  expect([fieldOf(host).paddle, host.connection.reconnects]).toEqual([360, 0]);
});

test('while the store is stuck the match pauses, with no more than a batch unsaved, and then goes on', async () => {
  const { host, players } = await versus(5);
  for (const player of players) steer(player);
  await until(() => fieldOf(host).tick > 30);
  const before = await storedTicks(host);
  let shownAtPause;
  await server.store.writes.run(async () => {
    await until(() => host.state.paused === 'storage');
    shownAtPause = fieldOf(host).tick;
  });
  // Another batch may have been stored between the reading and the stall.
  expect(shownAtPause - before).toBeLessThanOrEqual(2 * 15 + 24);
  await until(() => players.every((player) => player.verdict));
  expect(players.map(({ verdict }) => verdict)).toEqual(['verified', 'verified']);
  expect(server.errors.splice(0)).toHaveLength(1);
});

describe('solo', () => {
  async function begin(platform) {
    const { seatLink } = await platform.api.createTable({ mode: 'bricks-solo' });
    const player = await visitors.open(seatLink, platform);
    await until(() => player.playing);
    return player;
  }

  /** Plays until the score is at least this, and resigns. */
  async function score(platform, least) {
    const player = await begin(platform);
    steer(player);
    await until(() => fieldOf(player).score >= least);
    await player.resign();
    await until(() => player.verdict);
    return { score: player.result.scores[0], matchId: player.state.matchId };
  }

  test('a pause stores what was played and freezes the field, and so does a disconnect', async () => {
    const player = await begin(await visitors.guest('Solo'));
    steer(player);
    await until(() => fieldOf(player).tick > 5);
    await player.host({ action: 'pause', on: true });
    await until(async () => (await storedTicks(player)) === fieldOf(player).tick);
    expect(player.state.paused).toBe('host');
    await player.host({ action: 'pause', on: false });
    const spectator = await visitors.open(player.connection.admission.watchLink);
    player.connection.close();
    await until(() => spectator.state.paused === 'players');
    steer(await visitors.reopen(player));
    await until(() => fieldOf(spectator).tick > 60);
  });

  test("the high scores are each person's best, highest first, with its match", async () => {
    const [ada, bo] = await Promise.all(['Ada', 'Bo'].map((name) => visitors.guest(name)));
    const bot = visitors.platform((await ada.api.createGuest({ bot: true })).token);
    const [low, best, middle] = await Promise.all([
      score(ada, 10),
      score(ada, 50),
      score(bo, 20),
      score(bot, 10),
    ]);
    expect(low.score).toBeLessThan(best.score);
    expect((await ada.api.highScores('bricks-solo')).scores).toEqual([
      { name: 'Ada', ...best },
      { name: 'Bo', ...middle },
    ]);
    expect(JSON.parse(await bo.api.replayText(best.matchId)).result.scores).toEqual([best.score]);
    expect((await ada.api.highScores('duel')).code).toBe('not_found');
    expect((await ada.api.highScores('bricks-solo?stage=x')).code).toBe('bad_request');
  });
});
