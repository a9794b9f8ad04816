import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { rebuildMatch } from '../../../shared/game/match.ts';
import { PlayersApi } from '../../../shared/protocol/players-api.ts';
import { setupOf } from '../../../shared/replay/format.ts';
import { joinBare } from '../../support/bare.ts';
import { useFolders } from '../../support/folders.ts';
import { playMove, playToEnd, Visitors } from '../../support/players.ts';
import { lanternfall, ServerProcess } from '../../support/process.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();
let server, visitors;
beforeAll(async () => {
  server = new ServerProcess({ data: newFolder() });
  visitors = new Visitors(server);
  await server.start();
});
afterEach(() => visitors.leave());
afterAll(() => server.kill());

const failure = (cause) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^.*${cause}.*\n$`)),
});

test('a second server is refused a data folder or a port that is in use', async () => {
  expect(await lanternfall(['serve', '--port', '0', '--data', server.location.data])).toEqual(
    failure('Another Lanternfall server is using'),
  );
  expect(await lanternfall(['serve', '--port', new URL(server.url).port, '--data', newFolder()])).toEqual(
    failure('is in use'),
  );
});

test('the environment wins over .env, which may have a byte-order mark and CRLF', async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, '.env'), '\uFEFFLANTERNFALL_MAX_ROOMS=none\r\nPORT=0\r\n');
  const serve = (env) => lanternfall(['serve', '--data', server.location.data], { cwd, env });
  expect(await serve({})).toEqual(failure('LANTERNFALL_MAX_ROOMS'));
  expect(await serve({ LANTERNFALL_MAX_ROOMS: '5' })).toEqual(failure('Another Lanternfall server'));
});

test("bot plays a game by invitation, which then verifies by its file's address and its page's", async () => {
  const { host, seatLink } = await visitors.host({ options: { turns: 1 } });
  const bot = lanternfall(['bot', '--url', `${server.url}/play/${seatLink}`, '--json']);
  await until(() => host.state.matchId);
  const { matchId } = host.state;
  const addresses = [host.api.replayUrl(matchId).href, `${server.url}/replay/${matchId}`];
  expect(await lanternfall(['verify', addresses[0]])).toEqual(failure('when the match is over'));
  while (await until(() => host.result || host.hasTurn).then(() => !host.result)) await playMove([host]);

  const { code, stdout } = await bot;
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    { games: [{ id: matchId, seat: 1, result: host.result, replay: addresses[1] }] },
  ]);
  expect(host.state.players[1].bot).toBe(true);
  expect(host.result.scores[1]).toBeGreaterThan(0);
  const verified = await lanternfall(['verify', '--json', ...addresses, `${server.url}/replay/unknown`]);
  expect(JSON.parse(verified.stdout).replays.map(({ id, error }) => id ?? error.code)).toEqual([
    matchId,
    matchId,
    'not_found',
  ]);
});

test('verify calls a file consistent, and verified only if a server has the same match', async () => {
  const { host, players } = await visitors.match({ options: { turns: 2 } });
  await playToEnd(players);
  const replay = JSON.parse(await host.api.replayText(host.state.matchId));
  const last = replay.inputs.at(-1);
  const resigned = [...replay.inputs.slice(0, -1), { at: last.at, seat: last.seat, event: 'resign' }];
  const cwd = newFolder();
  const files = {
    genuine: Object.fromEntries(Object.entries(replay).reverse()),
    swapped: { ...replay, players: replay.players.toReversed() },
    retimed: { ...replay, inputs: replay.inputs.with(-1, { ...last, at: last.at + 1 }) },
    resigned: { ...replay, inputs: resigned, result: rebuildMatch(setupOf(replay), resigned).result },
    invented: { ...replay, id: 'nowhere' },
  };
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(cwd, name), JSON.stringify(content));
  const verify = (...args) => lanternfall(['verify', ...args], { cwd });

  const alone = await verify(...Object.keys(files));
  expect([alone.code, alone.stdout.match(/: consistent\./g).length]).toEqual([0, 5]);
  expect(alone.stdout).not.toMatch(/verified/i);
  expect(alone.stdout).toContain('verify --url');

  const compared = await verify('--url', server.url, ...Object.keys(files));
  expect(compared).toMatchObject({ code: 1, stdout: expect.stringMatching(/^genuine: verified\..*\n$/) });
  expect(compared.stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/^swapped: .* in the players\.$/),
    expect.stringMatching(`^retimed: .* in input ${resigned.length}\\.$`),
    expect.stringMatching(`^resigned: .* in the result and input ${resigned.length}\\.$`),
    expect.stringMatching(/^invented: .* no match with this id\.$/),
  ]);
  expect((await verify(`${server.url}/replay/${replay.id}`)).stdout).toMatch(/: verified\..*\n$/);

  const owner = new PlayersApi(host.api.base, fetch, host.api.token);
  await owner.register('Host', 'paper lanterns');
  expect(await owner.deleteAccount('paper lanterns')).toEqual({});
  expect([
    (await verify('--url', server.url, 'genuine')).code,
    (await verify('--url', server.url, 'swapped')).code,
  ]).toEqual([0, 1]);
});

test('a backup taken in mid-match restores it after SIGTERM has ended the server cleanly', async () => {
  const { host, players } = await visitors.match({ options: { turns: 2 } });
  await playMove(players);
  const file = join(newFolder(), 'copy.db');
  const backup = () => lanternfall(['backup', file, '--data', server.location.data]);
  expect(await backup()).toMatchObject({ code: 0 });
  expect(await backup()).toEqual(failure('already exists'));

  const exited = server.kill('SIGTERM');
  await until(() => server.child.exitCode !== null, 5000);
  expect([await exited, server.log]).toEqual([0, '']);
  expect(await lanternfall(['load', '--url', server.url])).toEqual(failure('No Lanternfall server answers'));

  server.location.data = newFolder();
  copyFileSync(file, join(server.location.data, 'lanternfall.db'));
  await server.start();
  await until(() => players.every(({ connection }) => connection.reconnects === 1));
  expect(host.state.seq).toBe(1);
  await playToEnd(players);
  expect(host.verdict).toBe('verified');
});

test.each([
  ['alone', () => undefined],
  ['while another program has it open', (file) => new DatabaseSync(file)],
])('after SIGTERM, the database file holds all of the data: %s', async (_, openFile) => {
  const { host, players } = await visitors.match({ options: { turns: 1 } });
  await playToEnd(players);
  const replay = await host.api.replayText(host.state.matchId);
  visitors.leave();
  const file = join(server.location.data, 'lanternfall.db');
  using other = openFile(file);
  other?.exec('select 1 from players');
  expect(await server.kill('SIGTERM')).toBe(0);

  server.location.data = newFolder();
  copyFileSync(file, join(server.location.data, 'lanternfall.db'));
  await server.start();
  expect(await host.api.me()).toMatchObject({ name: 'Host' });
  expect(await host.api.replayText(host.state.matchId)).toBe(replay);
});

test('a socket that never answers its close frame does not leave the database file incomplete', async () => {
  const { host } = await visitors.host();
  const { socket } = await joinBare(host);
  socket.pause();
  const file = join(server.location.data, 'lanternfall.db');
  expect(await server.kill('SIGTERM')).toBe(0);
  socket.terminate();

  server.location.data = newFolder();
  copyFileSync(file, join(server.location.data, 'lanternfall.db'));
  await server.start();
  expect(await host.api.me()).toMatchObject({ name: 'Host' });
});

test('load plays a whole tournament, and reports one standing for each player', async () => {
  const load = (...flags) => lanternfall(['load', '--url', server.url, ...flags]);
  const quick = ['--options', '{"turns":1}', '--think', '0', '--json'];
  const { code, stdout } = await load('--tournament', 'swiss', '--players', '3', ...quick);
  const report = JSON.parse(stdout);
  expect({ code, ...report }).toMatchObject({ code: 0, finished: 2, errors: 0, desyncs: 0 });
  expect(report.standings).toHaveLength(3);
  expect(report.standings.reduce((sum, { points }) => sum + points, 0)).toBe(4);
  expect(await load('--tournament', 'swiss', '--mode', 'campaign')).toEqual(failure('a game for 2 players'));
  expect(await load('--players', '3')).toEqual(failure('--players needs --tournament'));
});
