import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { Members } from '../../support/accounts.ts';
import { useFolders } from '../../support/folders.ts';
import { playToEnd } from '../../support/players.ts';
import { TestServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

// Each folder was written by a real server with that storage format. Never regenerate one; add a new one beside it.
describe.each(['tests/fixtures/format-1', 'tests/fixtures/format-3'])('%s', (folder) => {
  const read = (...path) => readFileSync(join(folder, ...path), 'utf8');
  const { account, tokens, live, answers } = JSON.parse(read('expected.json'));
  const replays = readdirSync(join(folder, 'replays'));
  const newFolder = useFolders();
  const server = new TestServer({});
  const members = new Members(server);

  beforeAll(() => {
    server.settings = { data: newFolder() };
    copyFileSync(join(folder, 'lanternfall.db'), join(server.settings.data, 'lanternfall.db'));
    return server.start();
  });
  afterAll(() => {
    members.leave();
    return server.stop();
  });

  test.each(replays)('%s verifies with its result, and is what the database holds', async (name) => {
    const replay = JSON.parse(read('replays', name));
    expect(verifyReplay(parseReplay(read('replays', name))).result).toEqual(replay.result);
    expect(JSON.parse(await members.platform().api.replayText(replay.id))).toMatchObject(replay);
  });

  test.each(Object.entries(answers))('/api/%s answers as it did', async (path, answer) => {
    const headers = { authorization: `Bearer ${tokens[0]}` };
    expect(await (await fetch(`${server.url}/api/${path}`, { headers })).json()).toMatchObject(answer);
  });

  test('its password still signs in', async () => {
    expect(await members.platform().api.signIn(account.name, account.password)).toMatchObject(answers.me);
  });

  test('its live match resumes from the same position, and is played to its end', async () => {
    const players = await Promise.all(
      tokens.map((token) => members.open(live.seatLink, members.platform(token))),
    );
    await until(() => players.every((player) => player.playing));
    expect(players[0].state).toMatchObject({ matchId: live.matchId, seq: live.seq, view: live.view });
    await playToEnd(players);
    expect(players.map(({ verdict }) => verdict)).toEqual(['consistent', 'consistent']);
    expect(server.errors).toEqual([]);
  });
});
