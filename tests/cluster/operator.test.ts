import { parseReplay } from '../../shared/replay/format.ts';
import { verifyReplay } from '../../shared/replay/verify.ts';
import { inCluster, OPERATOR_TOKEN } from '../support/cluster.ts';
import { operatorOf } from '../support/operator.ts';
import { playMove, Visitors } from '../support/players.ts';
import { until } from '../support/until.ts';

inCluster('the operator, at the process that does not have the room', {}, (cluster) => {
  const visitors = new Visitors(cluster);
  const elsewhere = (tab) => cluster.directTo(1 - cluster.hostOf(tab));
  const endOf = async ({ connection }) =>
    (await until(() => connection.status === 'closed' && connection.problem)).code;
  const monitor = (otherProcess, path) =>
    fetch(`${otherProcess.url}monitor/${path}`, { headers: { authorization: `Bearer ${OPERATOR_TOKEN}` } });
  afterEach(() => {
    visitors.leave();
    expect(cluster.errors()).toEqual([]);
  });

  test('inspects it, bans a player in it, and closes it', async () => {
    const { host, friend, players } = await visitors.match();
    await playMove(players);
    const otherProcess = elsewhere(host);
    const { roomId } = host.connection.admission.reservation;
    expect(await (await monitor(otherProcess, 'api')).text()).toContain(roomId);
    const { state } = await until(async () => {
      const shown = await (await monitor(otherProcess, `api/room?roomId=${roomId}`)).json();
      return shown.state && shown;
    });
    expect(state.view).toEqual(host.state.view);

    const operator = operatorOf(otherProcess, OPERATOR_TOKEN);
    await operator.ban(friend.connection.admission.playerId);
    expect(await endOf(friend)).toBe('banned');
    const { matchId } = await operator.closeRoom(roomId);
    expect(await endOf(host)).toBe('closed');
    expect(verifyReplay(parseReplay(await host.api.replayText(matchId))).result.reason).toBe('abandoned');
    await until(
      async () => (await cluster.query("select name from leases where name like 'play:%'")).length === 0,
    );
  });

  test('is told when Redis is down, and a closed match still stops accepting moves', async () => {
    const { host, players, seatLink } = await visitors.match();
    const otherProcess = elsewhere(host);
    await cluster.redis.stop('SIGKILL');
    await until(async () => (await monitor(otherProcess, 'api')).status === 503);
    expect((await operatorOf(otherProcess, OPERATOR_TOKEN).closeRoom(seatLink)).message).toContain(
      'This is stored',
    );
    const mover = players.find((player) => player.hasTurn);
    await mover.input(mover.legalMove());
    expect([await endOf(mover), mover.state.seq]).toEqual(['closed', 0]);
  });
});
