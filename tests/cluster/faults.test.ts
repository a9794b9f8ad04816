import { Load } from '../../server/cli/bots/load.ts';
import { nodePlatform } from '../../server/cli/bots/platform.ts';
import { bricksVersus } from '../../shared/modes/bricks-versus.ts';
import { duel } from '../../shared/modes/duel.ts';
import { parseReplay } from '../../shared/replay/format.ts';
import { verifyReplay } from '../../shared/replay/verify.ts';
import { Members } from '../support/accounts.ts';
import { inCluster, OPERATOR_TOKEN } from '../support/cluster.ts';
import { playMove } from '../support/players.ts';
import { until } from '../support/until.ts';

const DUELS = 16;

inCluster('under load, a cluster loses no shown move and rates each game once', {}, (cluster) => {
  const visitors = new Members(cluster);
  const membersAt = [0, 1].map((index) => new Members(cluster.directTo(index)));
  const platform = () => nodePlatform(new URL(cluster.url), OPERATOR_TOKEN);
  const lobby = async () =>
    (await membersAt[1].platform().api.rooms()).rooms?.map(({ seatLink }) => seatLink);
  let loads;
  let rated;
  let spectator;

  async function playOn() {
    const target = loads[0].report().inputs + 6 * DUELS;
    await until(() => loads[0].report().inputs >= target);
  }

  /** Waits until both rated players are in a room that is not their `old` one. */
  const movedFrom = (old) => until(() => rated.every((tab) => tab.playing && tab.room.roomId !== old));

  beforeEach(async () => {
    // `Load` compares every position that a client was shown with the stored replay.
    const plan = { platform, spectators: 1, thinkMs: 100 };
    loads = [
      new Load({ ...plan, mode: duel, options: { turns: 5 }, matches: DUELS }),
      new Load({ ...plan, mode: bricksVersus, options: {}, matches: 2 }),
    ];
    // The first process hosts the rated game, and the second hosts its spectator.
    const people = [await membersAt[0].person(), await membersAt[0].person()];
    const link = await membersAt[0].seated(people);
    await people[0].api.join(link);
    rated = await Promise.all(people.map(({ token }) => visitors.open(link, visitors.platform(token))));
    spectator = await membersAt[1].open(rated[0].connection.admission.watchLink);
    expect([...rated, spectator].map(cluster.hostOf)).toEqual([0, 0, 1]);
    await playMove(rated);
    await playOn();
  });

  afterEach(async () => {
    try {
      await playMove(rated);
      await playOn();
      await rated[0].resign();
      await until(() => spectator.verdict && rated.every(({ verdict }) => verdict));
      expect([...rated, spectator].map(({ verdict }) => verdict)).toEqual([
        'verified',
        'verified',
        'consistent',
      ]);
      expect(rated[0].result).toMatchObject({ reason: 'resigned', winner: rated[1].seat });
    } finally {
      for (const side of [visitors, ...membersAt]) side.leave();
      for (const report of await Promise.all(loads.map((load) => load.stop())))
        expect(report.causes).toEqual({});
    }

    const ratings = await cluster.query(
      `select games from ratings where match_id = '${rated[0].state.matchId}'`,
    );
    expect(ratings).toEqual([{ games: 1 }, { games: 1 }]);
    const { api } = platform();
    for (const { id, result } of await cluster.query('select id, result from matches'))
      expect(verifyReplay(parseReplay(await api.replayText(id))).result).toEqual(JSON.parse(result));
    expect(cluster.errors().filter((line) => !line.includes('The store is not saving'))).toEqual([]);
    await until(
      async () => (await cluster.query("select 1 from leases where name not like 'queue:%'")).length === 0,
      30_000,
    );
  }, 120_000);

  test('when a process is killed, and its rooms leave the lobby', async () => {
    const { host, seatLink } = await membersAt[0].host({ hosted: true, listed: true });
    expect(await lobby()).toEqual([seatLink]);
    const { roomId } = rated[0].room;
    await cluster.games[0].kill();
    host.connection.close();
    await movedFrom(roomId);
    expect(rated.map(cluster.hostOf)).toEqual([1, 1]);
    await until(async () => (await lobby()).length === 0);
    await playOn();
    await cluster.games[0].start();
  });

  test('when a process freezes, and resumes with requests pending for tables that it no longer owns', async () => {
    const { host: guest, seatLink } = await membersAt[0].host({ hosted: true });
    const host = await visitors.open(seatLink, visitors.platform(guest.api.token));
    guest.connection.close();
    // These sockets stay open, so their messages are waiting when the process resumes.
    const mover = rated.find((tab) => tab.hasTurn);
    const stale = await Promise.all(
      [mover, host].map(async ({ api, connection }) =>
        platform().sdk.consumeSeatReservation((await api.join(connection.link)).reservation),
      ),
    );
    for (const room of stale) room.reconnection.enabled = false;
    const closed = stale.map((room) => new Promise((resolve) => room.onLeave(resolve)));
    const shown = [];
    stale[0].onStateChange(({ seq }) => shown.push(seq));
    await until(() => stale.every(({ state }) => state.mode));
    const { seq } = mover.state;
    const { roomId } = mover.room;

    cluster.games[0].child.kill('SIGSTOP');
    try {
      stale[0].send('input', mover.legalMove());
      stale[1].send('host', { action: 'lock', on: true });
      await movedFrom(roomId);
      await until(() => host.online && cluster.hostOf(host) === 1);
      await playOn();
    } finally {
      cluster.games[0].child.kill('SIGCONT');
    }
    await Promise.all(closed);
    expect(Math.max(seq, ...shown)).toBe(seq);
    const [{ body }] = await cluster.query(`select body from tables where seat_link = '${seatLink}'`);
    expect(JSON.parse(body).house.locked).toBe(false);
    await until(async () => (await cluster.query('select id from processes')).length === 2);
  });

  test('when a process is cut off from the database, and its players are sent to the other', async () => {
    const { roomId } = rated[0].room;
    await cluster.query('alter role game1 nologin');
    try {
      await cluster.query("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'game1'");
      await movedFrom(roomId);
      await playMove(rated);
    } finally {
      await cluster.query('alter role game1 login');
    }
    await until(async () => (await cluster.query('select id from processes')).length === 2);
  });

  test('when each process in turn is drained and started again', async () => {
    for (const game of cluster.games) {
      const { roomId } = rated[0].room;
      expect(await game.kill('SIGTERM')).toBe(0);
      expect(await cluster.query('select id from processes')).toHaveLength(1);
      await movedFrom(roomId);
      await playMove(rated);
      await game.start();
    }
  });

  test('when Redis is restarted, and the lobby is rebuilt', async () => {
    const { seatLink } = await membersAt[0].host({ hosted: true, listed: true });
    const { roomId } = rated[0].room;
    await cluster.redis.stop('SIGKILL');
    await playMove(rated);
    await playOn();
    expect(await (await fetch(`${cluster.url}healthz`)).json()).toMatchObject({ status: 'degraded' });
    expect((await platform().api.rooms()).code).toBe('unavailable');

    await cluster.redis.start();
    await until(async () => (await lobby())?.join() === seatLink);
    await until(() => spectator.state.seq === rated[0].state.seq);
    expect(rated[0].room.roomId).toBe(roomId);
  });

  test('when PostgreSQL is restarted, and no process is declared dead', async () => {
    const { roomId } = rated[0].room;
    await cluster.postgres.stop();
    const mover = rated.find((tab) => tab.hasTurn);
    void mover.input(mover.legalMove());
    await until(() => rated.every(({ state }) => state.paused === 'storage'));
    await cluster.postgres.start();
    await until(() => rated.every((tab) => tab.playing));
    expect(rated[0].room.roomId).toBe(roomId);
  });
});
