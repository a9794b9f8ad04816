import { claimMatches, loadMatch } from '../../../server/tables/match-store.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { playMove, playToEnd, Visitors } from '../../support/players.ts';
import { TestServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

onEachDatabase((newLocation) => {
  let server, visitors;
  beforeEach(async () => {
    server = new TestServer(await newLocation());
    visitors = new Visitors(server);
    await server.start();
  });
  afterEach(() => {
    visitors.leave();
    return server.stop();
  });

  async function restart(timing) {
    await server.stop();
    Object.assign(server.timing, timing);
    await server.start();
  }
  const write = (query) => server.store.writes.run((db) => query(db).execute());
  const stored = (player) => loadMatch(server.store.queries, player.state.matchId);

  /** Blocks every commit until the returned function is called. */
  function holdCommits() {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    void server.store.writes.run(() => held);
    return release;
  }

  test('after a restart everyone rejoins the same match automatically, and it verifies', async () => {
    const { host, friend, players, watchLink } = await visitors.match({ options: { turns: 2 } });
    const spectator = await visitors.open(watchLink);
    await playMove(players);
    const { matchId, view, nextCommitment } = host.state;
    await restart();
    const everyone = [...players, spectator];
    await until(() => everyone.every((tab) => tab.connection.reconnects === 1 && tab.playing));
    for (const tab of everyone) expect(tab.state).toMatchObject({ matchId, view, nextCommitment, seq: 1 });
    expect([host.seat, friend.seat]).toEqual([0, 1]);
    await playToEnd(everyone);
    expect(everyone.map(({ verdict }) => verdict)).toEqual(['verified', 'verified', 'consistent']);
  });

  test('no clock runs while the server is down, and play resumes after a countdown', async () => {
    const { host, players } = await visitors.match({ options: { turnSeconds: 1 } });
    await server.stop();
    const stoppedAt = Date.now();
    await until(() => Date.now() > stoppedAt + 1100);
    server.timing.countdownMs = 1000;
    await server.start();
    await until(() => players.every((player) => player.online && player.connection.clock.countdown > 0));
    const mover = players.find((player) => player.hasTurn);
    expect(await mover.input(mover.legalMove())).toMatchObject({ code: 'paused' });
    await playMove(players);
    expect((await stored(host)).recording.log).toMatchObject([{ seat: mover.seat }]);
  });

  test('when only one player has rejoined, the match waits a while for the other and then goes on', async () => {
    const { host, friend } = await visitors.match();
    friend.connection.close();
    await restart({ graceMs: 300 });
    await until(() => host.connection.reconnects === 1 && host.playing);
    expect(host.shown.some(({ paused }) => paused === 'players')).toBe(true);
    expect(host.state.players[1].connected).toBe(false);
    await playMove([host, await visitors.reopen(friend)]);
  });

  test('a match that nobody returns to ends as abandoned, and its replay verifies', async () => {
    const { host, players } = await visitors.match();
    await playMove(players);
    visitors.leave();
    await restart({ abandonMs: 50 });
    await until(async () => (await stored(host)).result);
    const replay = parseReplay(await host.api.replayText(host.state.matchId));
    expect(verifyReplay(replay).result).toMatchObject({ reason: 'abandoned', winner: null });
  });

  test('a corrupt log voids its own match, whose table can play again, and no other', async () => {
    const tables = await Promise.all([1, 2, 3, 4].map(() => visitors.match()));
    for (const { players } of [...tables, ...tables]) await playMove(players);
    const [sound, ...damaged] = tables;
    const harms = [{ body: '{"at' }, { body: '{"at":1,"event":"timeout"}' }, { seq: 9 }];
    for (const [index, { host }] of damaged.entries())
      await write((db) =>
        db
          .updateTable('entries')
          .set(harms[index])
          .where('match_id', '=', host.state.matchId)
          .where('seq', '=', 1),
      );
    await restart();

    for (const { host, players } of damaged) {
      await until(() => players.every((player) => player.result));
      expect(host.result.reason).toBe('void');
      expect(await host.api.replayText(host.state.matchId)).toMatchObject({ code: 'void' });
      await Promise.all(players.map((player) => player.ready()));
      await playMove(players);
    }
    await playMove(sound.players);
    expect(sound.host.state).toMatchObject({ game: 1, seq: 3 });
  });

  test.each(['{"seats', 'null', '{}'])(
    'a table whose record reads %s has its match voided, keeps its players and can play again',
    async (body) => {
      const { host, players, seatLink } = await visitors.match();
      await write((db) => db.updateTable('tables').set({ body }).where('seat_link', '=', seatLink));
      await restart();
      expect((await stored(host)).result).toMatchObject({ reason: 'void' });
      await until(() => players.every((player) => player.result));
      await Promise.all(players.map((player) => player.ready()));
      await playMove(players);
      expect(host.state).toMatchObject({ game: 2, seq: 1 });
    },
  );

  test('a move is shown to nobody, a joiner included, until it is stored', async () => {
    const { host, players, watchLink, seatLink } = await visitors.match();
    const spectator = await visitors.open(watchLink);
    const { reservation } = await host.api.join(seatLink);
    const { view } = host.state;
    const release = holdCommits();
    const played = playMove(players);
    await until(() => [...players, spectator].every(({ state }) => state.paused === 'storage'));
    const joiner = await visitors.platform().sdk.consumeSeatReservation(reservation);
    await until(() => joiner.state.view);
    const states = [joiner.state.toJSON(), host.state, spectator.state];
    await joiner.leave();
    release();
    await played;
    for (const state of states) expect(state).toMatchObject({ seq: 0, view });
    expect((await stored(host)).recording.log).toHaveLength(1);
  });

  test('a match also pauses when a write of its table is stuck', async () => {
    const { host, players } = await visitors.match();
    const release = holdCommits();
    server.roomOf(host).liveTable.touch(0);
    await until(() => host.state.paused === 'storage', 3000).finally(release);
    await playMove(players);
  });

  test('a room whose match was claimed by another owner shows nothing more, and its players rejoin', async () => {
    const { host, players } = await visitors.match();
    await server.store.writes.run((db) => claimMatches(db, [server.roomOf(host).tableId]));
    expect(await host.resign()).toMatchObject({ code: expect.stringMatching(/^un(available|reachable)$/) });
    await until(() => players.every((player) => player.connection.reconnects === 1));
    await playMove(players);
    expect(host.shown.filter(({ result }) => result)).toEqual([]);
  });
});
