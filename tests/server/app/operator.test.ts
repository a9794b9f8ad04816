import { PER_MINUTE } from '../../../server/platform/rate-limits.ts';
import { OPERATOR_HEADER } from '../../../shared/protocol/messages.ts';
import { AS_OPERATOR, OPERATOR_TOKEN, scrape } from '../../support/operator.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const PAGES = ['/metrics', '/monitor/', '/monitor/api'];
const COMMANDS = ['ban', 'reset-password', 'close-room'].map((name) => `/api/operator/${name}`);
const BASIC = { authorization: `Basic ${btoa(`anyone:${OPERATOR_TOKEN}`)}` };

/** A command that passes authentication answers 400, because it has no body. */
async function statuses(server, headers, paths = [...PAGES, ...COMMANDS]) {
  const ask = (path) =>
    fetch(server.url + path, { headers, method: COMMANDS.includes(path) ? 'POST' : 'GET' });
  const answers = await Promise.all(paths.map(ask));
  await Promise.all(answers.map((answer) => answer.text()));
  return answers.map(({ status }) => status);
}

describe('with no token', () => {
  const { server } = useServer();

  test('nobody is the operator, even on loopback', async () => {
    for (const headers of [{}, { authorization: 'Bearer undefined' }, { [OPERATOR_HEADER]: '' }])
      expect(await statuses(server, headers)).toEqual([403, 403, 403, 403, 403, 403]);
  });

  test('responses have the security headers, and no HSTS when an undeclared proxy claims HTTPS', async () => {
    for (const path of ['/', '/api/rooms', '/metrics', '/api/missing']) {
      const { headers } = await fetch(server.url + path, { headers: { 'x-forwarded-proto': 'https' } });
      expect(headers.get('content-security-policy')).toMatch(/frame-ancestors 'self'.*script-src 'self';/);
      expect(headers.get('x-content-type-options')).toBe('nosniff');
      expect(headers.get('referrer-policy')).toBe('no-referrer');
      expect([headers.get('strict-transport-security'), headers.get('x-powered-by')]).toEqual([null, null]);
    }
  });
});

describe('with a token, behind a proxy', () => {
  const { server, visitors } = useServer({ operatorToken: OPERATOR_TOKEN, trustedProxies: 1 });

  test("the token opens every route, a player's token opens none, and Basic credentials open only the monitor", async () => {
    const { api } = await visitors.guest();
    expect(await statuses(server, AS_OPERATOR)).toEqual([200, 200, 200, 400, 400, 400]);
    expect(await statuses(server, { authorization: `Bearer ${api.token}` })).toEqual(Array(6).fill(401));
    expect(await statuses(server, {})).toEqual(Array(6).fill(401));
    expect(await statuses(server, BASIC)).toEqual([401, 200, 200, 401, 401, 401]);
  });

  test('wrong tokens on any route lock out their address, and no other', async () => {
    const from = { 'x-forwarded-for': '192.0.2.1' };
    const tries = Array(PER_MINUTE['wrong operator tokens']).fill('/api/rooms');
    await statuses(server, { ...from, [OPERATOR_HEADER]: 'a guess' }, tries);
    expect(await statuses(server, { ...from, ...AS_OPERATOR }, ['/metrics'])).toEqual([429]);
    expect(await statuses(server, AS_OPERATOR, ['/metrics'])).toEqual([200]);
  });

  test('HSTS is sent only over HTTPS', async () => {
    const over = async (scheme) =>
      (await fetch(server.url, { headers: { 'x-forwarded-proto': scheme } })).headers.get(
        'strict-transport-security',
      );
    expect([await over('https'), await over('http')]).toEqual(['max-age=31536000', null]);
  });

  test('the metrics count rooms, sockets, moves, commits and refusals', async () => {
    const { host, players, watchLink } = await visitors.match();
    await visitors.open(watchLink);
    await playMove(players);
    await host.input({});
    await host.api.join('nothing');
    const metrics = await scrape(server);
    expect(metrics).toMatchObject({
      'rooms{kind="play"}': 1,
      'rooms{kind="watch"}': 1,
      players: 2,
      spectators: 1,
      queued: 0,
      move_seconds_count: 2,
      'refusals_total{channel="room",code="bad_request"}': 1,
      'refusals_total{channel="http",code="not_found"}': 1,
    });
    for (const name of ['move_seconds_sum', 'commit_seconds_sum', 'process_resident_memory_bytes'])
      expect(metrics[name]).toBeGreaterThan(0);
    visitors.leave();
    await until(async () => (await scrape(server)).players === 0);
  });

  test('every tick that falls due during a stall is counted as late', async () => {
    const { host } = await visitors.match({ mode: 'bricks-versus' });
    await until(() => host.state.seq > 0);
    const late = async () => {
      const metrics = await scrape(server);
      return metrics.tick_lateness_seconds_count - metrics['tick_lateness_seconds_bucket{le="0.05"}'];
    };
    const before = await late();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    await until(async () => (await late()) - before >= 6);
  });

  test("the monitor shows a room's public state and no secret, and changes nothing", async () => {
    const { host, players, seatLink } = await visitors.match();
    const { roomId } = host.connection.admission.reservation;
    const ask = (path) => fetch(`${server.url}/monitor/api/${path}`, { headers: BASIC });
    const shown = await (await ask(`room?roomId=${roomId}`)).text();
    expect(JSON.parse(shown).state.view).toEqual(host.state.view);
    expect(shown.match(/[0-9a-f]{64}/g)).toEqual([host.state.nextCommitment]);
    expect(shown).not.toContain(seatLink);

    for (const method of ['disconnect', '_editStateProperty'])
      expect((await ask(`room/call?roomId=${roomId}&method=${method}&args=[["seq"],9]`)).status).toBe(403);
    await playMove(players);
    expect([host.state.seq, host.connection.reconnects]).toEqual([1, 0]);
  });
});
