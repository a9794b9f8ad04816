import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { newLink, newSecret } from '../../../server/platform/ids.ts';
import { createLog } from '../../../server/platform/log.ts';
import { readSettings } from '../../../server/platform/settings.ts';
import { Members, PASSWORD } from '../../support/accounts.ts';
import { joinBare } from '../../support/bare.ts';
import { onPostgres } from '../../support/databases.ts';
import { OPERATOR_TOKEN, operatorOf } from '../../support/operator.ts';
import { playMove } from '../../support/players.ts';
import { ServerProcess } from '../../support/process.ts';
import { until } from '../../support/until.ts';

test("only the kind, cause and stack of a library's error are logged, whatever else it holds or quotes", () => {
  const [link, seed] = [newLink(), newSecret()];
  const settings = readSettings(
    { databaseUrl: 'postgres://ann:p%40ss@db/games', operatorToken: 'open-sesame-please' },
    {},
  );
  let written = '';
  const log = createLog(settings, { write: (line) => (written += line) });
  const cause = new Error(
    `${settings.databaseUrl} refused p@ss and open-sesame-please at /play/${link} with ${seed}`,
  );
  log.error({ err: Object.assign(new Error('invalid input: "paper"', { cause }), { detail: 'paper' }) });
  try {
    JSON.parse(`{"filler":"some more text","link":"${link}"!}`.replace('!', ',"a":x'));
  } catch (error) {
    log.error(error);
  }
  for (const secret of ['p@ss', 'p%40ss', 'open-sesame-please', 'paper', link.slice(-3) + '\\"', link, seed])
    expect(written).not.toContain(secret);
  expect(JSON.parse(written.split('\n')[0]).err).toMatchObject({
    message: 'invalid input: [hidden]',
    stack: expect.stringContaining('log.test.ts'),
    cause: { message: expect.stringContaining('refused') },
  });
});

onPostgres((newLocation) => {
  test('a real server at debug level logs JSON and no secret, when the database rejects rows too', async () => {
    const { data, databaseUrl } = await newLocation();
    const database = new pg.Client(databaseUrl);
    const server = new ServerProcess({ data, databaseUrl: databaseUrl.replace('@', ':hunter2@') });
    writeFileSync(
      join(data, '.env'),
      `\ufeffLANTERNFALL_LOG_LEVEL = DEBUG\r\nLANTERNFALL_OPERATOR_TOKEN="${OPERATOR_TOKEN}"\r\n`,
    );
    const members = new Members(server);
    await Promise.all([server.start(), database.connect()]);
    try {
      const ann = await members.account('Ann');
      const { host, players, seatLink, watchLink } = await members.match();
      await playMove(players);
      const { socket, closed } = await joinBare(host);
      socket.send(Buffer.concat([Buffer.of(13, 0xa4), Buffer.from(`chat\xc1${seatLink}`, 'latin1')]));
      socket.close();
      await closed;
      await members.platform('not a token').api.join(seatLink);
      const { password } = await operatorOf(server).resetPassword('Ann');

      // PostgreSQL's error then quotes the whole row.
      for (const table of ['tables', 'players'])
        await database.query(`alter table ${table} add constraint refuses check (false) not valid`);
      expect((await host.api.register('Hosty', PASSWORD)).code).toBe('server_error');
      await host.resign();
      await until(() => server.log.includes('A room failed.'));

      const { rows } = await database.query(
        `select setup::json->>'secret' as secret from matches union select value from secrets
        union select body::json->>'nextSecret' from tables union select code from tables`,
      );
      const secrets = [OPERATOR_TOKEN, 'hunter2', PASSWORD, password, 'scrypt', ann.token, host.api.token];
      for (const secret of [...secrets, seatLink, watchLink, ...rows.map((row) => row.secret)])
        expect(server.log).not.toContain(secret);
    } finally {
      members.leave();
      await Promise.all([server.kill(), database.end()]);
    }
    const lines = server.log.trim().split('\n').map(JSON.parse);
    expect(lines).toContainEqual(expect.objectContaining({ level: 20, route: '/links/:link/join' }));
    expect(lines.find(({ msg }) => msg === 'A request failed.').err.constraint).toBe('refuses');
  });
});
