import { setImmediate as nextTurn } from 'node:timers/promises';
import { orThrow } from '../../../server/cli/game-flags.ts';
import { Budgets, BUDGETS } from '../../../server/platform/budgets.ts';
import { Places } from '../../../server/rooms/places.ts';
import { MAX_LOAD } from '../../../server/tables/game-slots.ts';
import { PlayersApi } from '../../../shared/protocol/players-api.ts';
import { Sdk } from '../../../shared/protocol/sdk.ts';
import { PASSWORD, useMembers } from '../../support/accounts.ts';
import { useFolders } from '../../support/folders.ts';
import { lose } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { hostTournament } from '../../support/tournaments.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();
const { server, members } = useMembers(() => ({ data: newFolder() }), { tournamentPollMs: 30 });

const shipped = structuredClone({ BUDGETS, MAX_LOAD });
afterEach(() => {
  Object.assign(MAX_LOAD, shipped.MAX_LOAD);
  for (const kind of ['storage', 'messages']) Object.assign(BUDGETS[kind], shipped.BUDGETS[kind]);
});

/** The platform of a new guest whose requests and sockets all come from this address. */
async function guestAt(address) {
  const headers = { 'x-forwarded-for': address };
  const send = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers } });
  const api = new PlayersApi(new URL(server.url), send);
  api.token = orThrow(await api.createGuest()).token;
  return { ...members.platform(), api, sdk: new Sdk(server.url, { headers }) };
}

async function play(platform, request) {
  return members.open(orThrow(await platform.api.createTable(request)).seatLink, platform);
}

test('an address that has used its share of storage can finish its games but start none, and others are not affected', async () => {
  Object.assign(BUDGETS.storage, { burst: 20_000, perSecond: 1 });
  const greedy = await guestAt('198.51.100.1');
  const tab = await play(greedy, { mode: 'campaign' });
  await until(() => tab.playing);
  await until(async () => (await greedy.api.createTable({ mode: 'bricks-solo' })).code === 'rate_limited');
  expect((await greedy.api.createGuest()).message).toMatch(
    /share of the server's storage. Try again in \d+ s/,
  );
  expect((await greedy.api.createTournament({ name: 'Cup', format: 'swiss', mode: 'duel' })).code).toBe(
    'rate_limited',
  );

  await playMove([tab]);
  await lose(tab, [tab]);
  await tab.ready();
  expect([tab.readyRefusal.code, tab.state.game]).toEqual(['rate_limited', 1]);
  await playMove([await play(await guestAt('198.51.100.2'), { mode: 'campaign' })]);

  BUDGETS.storage.perSecond = 1_000_000;
  await until(() => tab.state.game === 2);
});

test('a table that starts games in a loop is slowed down', async () => {
  const { host } = await members.host({ mode: 'campaign' });
  await until(() => host.playing);
  while (!host.readyRefusal && host.state.game < 100) {
    await lose(host, [host]);
    await host.ready();
  }
  expect(host.readyRefusal.message).toContain('too fast');
  expect(host.state.game).toBeGreaterThanOrEqual(30);
});

test("games beyond an address's share of the load wait, unless a rival's address has capacity to spare", async () => {
  MAX_LOAD.address = 4;
  const busy = await guestAt('198.51.100.3');
  const first = await play(busy, { mode: 'race', bots: Array(4).fill('easy') });
  const second = await play(busy, { mode: 'race', bots: ['easy'] });
  await until(() => first.playing && second.state.paused === 'busy');

  const shared = await play(busy, { mode: 'race', seats: 3, bots: ['easy'] });
  await members.open(shared.connection.link, await guestAt('198.51.100.4'));
  await until(() => shared.playing);
  expect(second.state.paused).toBe('busy');
  first.connection.close();
  await until(() => second.playing);
});

test('unattended games share one small load limit, and those beyond it are abandoned', async () => {
  await server.stop();
  server.settings.data = newFolder();
  await server.start();
  MAX_LOAD.unattended = 2;
  server.timing.abandonMs = 300;
  const tables = [
    await members.match({ mode: 'bricks-versus' }),
    await members.match({ mode: 'bricks-versus' }),
  ];
  const [kept, dropped] = await Promise.all(tables.map(({ watchLink }) => members.open(watchLink)));
  for (const [index, { players }] of tables.entries()) {
    for (const { connection } of players) connection.close();
    await until(() => [kept, dropped][index].state.players.every(({ connected }) => !connected));
  }
  expect((await until(() => dropped.result)).reason).toBe('abandoned');
  expect([kept.playing, dropped.shown.some(({ paused }) => paused === 'busy')]).toEqual([true, true]);
  await (await members.reopen(tables[0].host)).resign();
});

test('tournaments of bots get half of the unattended limit, and leave the rest to one that a person plays in', async () => {
  MAX_LOAD.unattended = 8;
  const live = async () => (await members.platform().api.matches('live')).matches.length;
  const events = [];
  for (const names of [[], [], [], [], ['Ann']]) {
    const event = await hostTournament(members, names, { listed: true, seeding: 'rating' });
    orThrow(await event.order({ action: 'addBots', skill: 'easy', count: names.length > 0 ? 3 : 2 }));
    await event.start();
    events.push(event);
  }
  await until(async () => (await live()) === 2);
  await events.at(-1).sitDown('Ann');
  await until(async () => (await live()) >= 4);
  expect(await live()).toBe(4);
});

test('reservations that are never used take no place from anyone', async () => {
  const { watchLink } = await members.match();
  const greedy = await guestAt('198.51.100.5');
  for (let batch = 0; batch < 21; batch++) {
    const asked = Array.from({ length: 100 }, (_, index) => [
      greedy.api.join(watchLink),
      index < 50 && greedy.api.joinQueue('duel'),
    ]);
    for (const answer of await Promise.all(asked.flat())) orThrow(answer);
  }
  const other = await guestAt('198.51.100.6');
  expect((await members.open(watchLink, other)).online).toBe(true);
  expect((await members.queue(other)).status.phase).toBe('waiting');
});

test('one address can hold half of the places in a room', () => {
  const places = new Places(4, 'spectators');
  const clients = Array.from({ length: 6 }, () => ({}));
  expect(
    ['a', 'a', 'a', 'b', 'c', 'd'].map((address, index) => places.take(clients[index], address)),
  ).toEqual([true, true, false, true, true, false]);
  places.free(clients[0]);
  expect(places.check('a')).toBeUndefined();
});

test('an address with many password checks queued has none refused, and does not make other addresses wait for them', async () => {
  const { name } = await members.account();
  const { api } = await guestAt('198.51.100.7');
  const answered = [];
  const crowd = Array.from({ length: 20 }, (_, index) =>
    api.signIn(`pupil ${index}`, PASSWORD).then(({ code }) => answered.push(code)),
  );
  await until(() => answered.length > 0);
  orThrow(await members.platform().api.signIn(name, PASSWORD));
  expect(answered.length).toBeLessThan(10);
  await Promise.all(crowd);
  expect(new Set(answered)).toEqual(new Set(['unauthorized']));
});

test('a flood of messages from one address closes only its own sockets', async () => {
  const { players } = await members.match();
  Object.assign(BUDGETS.messages, { burst: 50, perSecond: 10 });
  const tab = await play(await guestAt('198.51.100.8'), { mode: 'campaign' });
  await Promise.all(Array.from({ length: 100 }, () => tab.input({})));
  await until(() => tab.connection.reconnects > 0);
  await playMove(players);
  expect(players.map(({ connection }) => connection.reconnects)).toEqual([0, 0]);
});

test('costly work runs one job at a time for an address, and does not delay other addresses', async () => {
  const budgets = new Budgets();
  const begun = [];
  const work = (name) => () => {
    begun.push(name);
    for (const end = performance.now() + 20; performance.now() < end;);
    return nextTurn();
  };
  await Promise.all([
    budgets.pace('a', work('a1')),
    budgets.pace('a', work('a2')),
    budgets.pace('b', work('b1')),
  ]);
  expect(begun).toEqual(['a1', 'b1', 'a2']);
});

test('a pair is told when the server is full, and stays in the queue', async () => {
  await server.stop();
  server.settings = { ...server.settings, data: newFolder(), maxRooms: 1 };
  await server.start();
  await members.match();
  const queues = await members.paired([await members.person(), await members.person()]);
  for (const queue of queues) queue.confirm();
  await until(() => queues.every(({ status }) => status.problem));
  expect(queues[0].status).toMatchObject({ phase: 'waiting', problem: { code: 'server_full' } });
});
