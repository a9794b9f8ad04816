import { execFileSync } from 'node:child_process';
import { jest } from '@jest/globals';
import { onPostgres } from '../support/databases.ts';
import { useFolders } from '../support/folders.ts';
import { playMove, playToEnd, Visitors } from '../support/players.ts';
import { ServerProcess } from '../support/process.ts';
import { requires } from '../support/requires.ts';
import { TestServer } from '../support/server.ts';
import { until } from '../support/until.ts';

function testOutage(newLocation, { begin, end }) {
  let server, visitors, table, everyone;
  const health = async () => (await fetch(`${server.url}/healthz`)).status;

  beforeEach(async () => {
    server = new ServerProcess(await newLocation());
    visitors = new Visitors(server);
    await server.start();
    table = await visitors.match({ options: { turns: 3, turnSeconds: 3 } });
    everyone = [...table.players, await visitors.open(table.watchLink)];
    await playMove(everyone);

    await begin(server);
    const mover = table.players.find((player) => player.hasTurn);
    void mover.input(mover.legalMove());
    await until(() => everyone.every(({ state }) => state.paused === 'storage'));
  });
  afterEach(() => {
    visitors.leave();
    return server.kill();
  });

  test('play pauses with its reason, shows nothing unsaved, and resumes when the store does', async () => {
    const { host } = table;
    const pausedAt = Date.now();
    expect(await health()).toBe(503);
    expect(await host.resign()).toMatchObject({ code: 'paused' });
    expect(await host.api.createTable({ mode: 'duel' })).toMatchObject({ code: 'unavailable' });
    // The outage lasts longer than a turn, so a player would miss a turn if the clock kept running.
    await until(() => Date.now() > pausedAt + 6000);
    expect(everyone.map(({ state }) => state.seq)).toEqual([1, 1, 1]);

    await end(server);
    await until(() => everyone.every(({ state }) => state.seq === 2 && state.paused === ''));
    expect(await health()).toBe(200);
    await playToEnd(everyone);
    expect(everyone.map(({ verdict }) => verdict)).toEqual(['verified', 'verified', 'consistent']);
    expect(await host.api.replayText(host.state.matchId)).not.toContain('timeout');
    await visitors.host();
  });

  test('SIGTERM still ends the server within a few seconds, and the match continues after a restart', async () => {
    const exited = server.kill('SIGTERM');
    await until(() => server.child.exitCode !== null, 5000).finally(() => end(server));
    expect(await exited).toBe(0);
    await server.start();
    await until(() => everyone.every(({ connection }) => connection.reconnects === 1));
    await playToEnd(everyone);
    expect(table.host.verdict).toBe('verified');
  });
}

requires('prlimit')('when the disk is full', () => {
  const newFolder = useFolders();
  const limitFiles = ({ child }, bytes) =>
    execFileSync('prlimit', ['--pid', `${child.pid}`, `--fsize=${bytes}:`]);
  testOutage(() => ({ data: newFolder() }), {
    begin: (server) => limitFiles(server, 0),
    end: (server) => server.child.exitCode === null && limitFiles(server, 'unlimited'),
  });
});

onPostgres((newLocation, postgres) => {
  describe('when it has stopped', () => {
    testOutage(newLocation, { begin: () => postgres().stop(), end: () => postgres().start() });
  });

  test('a match that waits for its players is not abandoned while the outage keeps them from rejoining', async () => {
    const server = new TestServer(await newLocation(), { abandonMs: 1500 });
    const visitors = new Visitors(server);
    await server.start();
    try {
      const { host } = await visitors.match();
      await host.host({ action: 'pause', on: true });
      const looks = jest.spyOn(server.store, 'isHealthy');
      await postgres().stop();
      visitors.leave();
      await until(() => looks.mock.calls.length === 2).finally(() => postgres().start());
      const back = await visitors.reopen(host);
      expect(back.state).toMatchObject({ matchId: host.state.matchId, result: '' });
    } finally {
      visitors.leave();
      await server.stop();
    }
  });
});
