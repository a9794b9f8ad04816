import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { nodePlatform } from '../../../server/cli/bots/platform.ts';
import { orThrow } from '../../../server/cli/game-flags.ts';
import { singleProcess } from '../../../server/cluster/node.ts';
import { Callers } from '../../../server/platform/callers.ts';
import { PER_MINUTE } from '../../../server/platform/rate-limits.ts';
import { PlayersApi } from '../../../shared/protocol/players-api.ts';
import { Sdk } from '../../../shared/protocol/sdk.ts';
import { dial } from '../../support/bare.ts';
import { OPERATOR_TOKEN } from '../../support/operator.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

test.each([
  [0, '192.0.2.1', '127.0.0.1'],
  [1, undefined, '127.0.0.1'],
  [1, '192.0.2.9, 192.0.2.1:4711', '192.0.2.1'],
  [2, '192.0.2.9,192.0.2.1, 10.0.0.1', '192.0.2.1'],
  [1, '2001:DB8:0:1:aaaa::1', '2001:db8:0:1::/64'],
  [1, '[2001:db8::1:2:3:4:5]:4711', '2001:db8:0:1::/64'],
  [1, 'unknown', '127.0.0.1'],
])('behind %i proxies, %j counts as %s', (trustedProxies, forwarded, address) => {
  const request = {
    socket: { remoteAddress: '::ffff:127.0.0.1' },
    headers: { 'x-forwarded-for': forwarded },
  };
  expect(new Callers({ trustedProxies }, singleProcess().newLimiter).addressOf(request)).toBe(address);
});

describe('with the default limits', () => {
  const { visitors } = useServer();

  test('100 people behind one address join by code, play and watch', async () => {
    const pair = async () => {
      const { host, watchLink } = await visitors.host();
      const guest = await visitors.guest();
      const { seatLink } = orThrow(await guest.api.resolveCode(host.connection.admission.invitation.code));
      return { players: [host, await visitors.open(seatLink, guest)], watchLink };
    };
    const games = await Promise.all(Array.from({ length: 50 }, pair));
    const everyone = games.flatMap(({ players }) => players);
    const watching = await Promise.all(
      everyone.map(({ api }) => visitors.open(games[0].watchLink, visitors.platform(api.token))),
    );
    await Promise.all(games.map(({ players }) => playMove(players)));
    await until(() => watching.every(({ state }) => state.seq > 0));
  });
});

describe('with a short request timeout', () => {
  const { server } = useServer({}, { requestMs: 100 });

  test.each([
    '',
    'GET / HTTP/1.1\r\nHo',
    'POST /api/guests HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{',
  ])('a request that stops after %j is cut off', async (start) => {
    const socket = connect(server.port, '127.0.0.1');
    socket.write(start);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 408/);
    expect(server.errors).toEqual([]);
  });
});

describe('with three sockets for an address', () => {
  const { server, visitors } = useServer({
    socketsPerAddress: 3,
    trustedProxies: 1,
    operatorToken: OPERATOR_TOKEN,
  });

  function from(address, token) {
    const headers = { 'x-forwarded-for': address };
    const send = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers } });
    const api = new PlayersApi(new URL(server.url), send, token);
    return { ...visitors.platform(), api, sdk: new Sdk(server.url, { headers }) };
  }

  test('until one closes, a fourth is refused at reservation and at upgrade, except for a returning player or the operator', async () => {
    const { host, seatLink, watchLink } = await visitors.match();
    const early = (await host.api.join(watchLink)).reservation;
    const spectator = await visitors.open(watchLink);

    expect((await host.api.join(watchLink)).message).toContain('3 sockets');
    expect((await (await visitors.guest()).api.join(seatLink)).code).toBe('rate_limited');
    expect((await from('127.0.0.1', host.api.token).api.joinQueue('duel')).code).toBe('rate_limited');
    expect((await once(dial(server.url, early).socket, 'error'))[0].message).toContain('429');
    const back = await visitors.reopen(host);
    expect(back.seat).toBe(0);
    expect((await visitors.open(watchLink, nodePlatform(new URL(server.url), OPERATOR_TOKEN))).online).toBe(
      true,
    );

    for (const { connection } of [back, spectator]) connection.close();
    expect((await visitors.open(watchLink)).online).toBe(true);
  });

  test('forwarded sockets count by their /64', async () => {
    const { watchLink } = await visitors.host();
    for (const device of [1, 2, 3]) await visitors.open(watchLink, from(`2001:db8::${device}`));
    expect((await from('2001:db8::4').api.join(watchLink)).code).toBe('rate_limited');
    expect((await visitors.open(watchLink, from('2001:db8:0:1::4'))).online).toBe(true);
  });
});

describe('once an address has used up its requests', () => {
  const { requests } = PER_MINUTE;
  beforeAll(() => (PER_MINUTE.requests = 20));
  afterAll(() => (PER_MINUTE.requests = requests));
  const { visitors } = useServer();

  test('a player can still rejoin their game, and every other join is refused', async () => {
    const { host, seatLink, watchLink } = await visitors.match();
    const stranger = await visitors.guest();
    await until(async () => (await host.api.me()).code === 'rate_limited');
    expect((await visitors.reopen(host)).seat).toBe(0);
    expect((await stranger.api.join(seatLink)).code).toBe('rate_limited');
    expect((await host.api.join(watchLink)).code).toBe('rate_limited');
  });
});
