import { once } from 'node:events';
import { connect } from 'node:net';
import { SignJWT, UnsecuredJWT } from 'jose';
import { MAX_BODY_BYTES, PER_MINUTE } from '../../../server/platform/rate-limits.ts';
import { OPERATOR_HEADER } from '../../../shared/protocol/messages.ts';
import { useServer } from '../../support/server.ts';

const UPGRADE = [
  'Connection: Upgrade',
  'Upgrade: websocket',
  'Sec-WebSocket-Version: 13',
  `Sec-WebSocket-Key: ${'A'.repeat(22)}==`,
];

function post(server, path, body, headers) {
  return fetch(server.url + path, { method: 'POST', body, headers });
}

async function statusOf(response) {
  const answer = await response;
  await answer.arrayBuffer();
  return answer.status;
}

async function useUpNewRooms(server, headers) {
  for (let made = 0; made < PER_MINUTE['new rooms']; made++)
    expect(await statusOf(post(server, '/api/tables', '{}', headers))).toBe(401);
}

describe('with no proxy', () => {
  const { server, visitors } = useServer();

  async function statusLine(target, headers) {
    const socket = connect(server.port, '127.0.0.1');
    socket.write([`GET ${target} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
    const [answer] = await once(socket, 'data');
    socket.destroy();
    return answer.toString().slice(0, 12);
  }

  test.each([[['Host: a b']], [['Host: localhost', 'X-Forwarded-Proto: https, http']]])(
    'a request or upgrade with %j is answered',
    async (headers) => {
      expect(await statusLine('/healthz', headers)).toBe('HTTP/1.1 200');
      expect(await statusLine('/a/b?sessionId=c', [...headers, ...UPGRADE])).toBe('HTTP/1.1 101');
      expect(await statusOf(fetch(`${server.url}/healthz`))).toBe(200);
    },
  );

  test.each(['*', 'http://[', '/', '/api/guests'])(
    'an upgrade of %s, which is not a room, is refused',
    async (target) => {
      expect(await statusLine(target, ['Host: localhost', ...UPGRADE])).toBe('HTTP/1.1 400');
    },
  );

  test.each(['create/play', 'joinOrCreate/play', 'joinById/abc', 'reconnect/abc'])(
    'there is no /matchmake/%s',
    async (path) => {
      expect(await statusOf(post(server, `/matchmake/${path}`, '{}'))).toBe(404);
    },
  );

  test.each(['GET', 'OPTIONS'])('%s allows no other origin', async (method) => {
    const { headers } = await fetch(`${server.url}/api/matches`, {
      method,
      headers: { origin: 'https://other.example' },
    });
    expect([...headers.keys()].filter((name) => name.startsWith('access-control'))).toEqual([]);
  });

  test('a body past the limit, bad JSON and a bad path are each refused with an error code', async () => {
    const codeOf = async (path, body) => (await (await post(server, path, body)).json()).error?.code;
    expect(await codeOf('/api/guests', '{}'.padEnd(MAX_BODY_BYTES))).toBeUndefined();
    expect(await codeOf('/api/guests', '{}'.padEnd(MAX_BODY_BYTES + 1))).toBe('too_large');
    expect(await codeOf('/api/guests', '{"name"')).toBe('bad_request');
    expect(await codeOf('/api/guests', '['.repeat(2000) + ']'.repeat(2000))).toBe('bad_request');
    expect(await codeOf('/api/links/%ff/join', '{}')).toBe('bad_request');
    expect(await codeOf('/api/links/%00/join', '{}')).toBe('not_found');
  });

  test('a host cannot choose the seed, or any setting that is not an option', async () => {
    const { api } = await visitors.guest();
    const seed = 'a'.repeat(64);
    for (const extra of [
      { seed },
      { nextSecret: seed },
      { options: { seed } },
      { options: { colours: 3 } },
      { seats: 3 },
    ])
      expect((await api.createTable({ mode: 'duel', ...extra })).code).toMatch(/^bad_(request|options)$/);
  });

  test('a forged token claims no seat', async () => {
    const { host, seatLink } = await visitors.host();
    const { id } = await host.api.me();
    const [header, , signature] = (await visitors.guest()).api.token.split('.');
    const forgeries = [
      undefined,
      'nonsense',
      new UnsecuredJWT({ generation: 0 }).setSubject(id).encode(),
      await new SignJWT({ generation: 0 })
        .setProtectedHeader({ alg: 'HS256' })
        .setSubject(id)
        .sign(new Uint8Array(32)),
      [header, host.api.token.split('.')[1], signature].join('.'),
    ];
    for (const token of forgeries)
      expect(await visitors.platform(token).api.join(seatLink)).toMatchObject({ code: 'unauthorized' });
  });

  test.each(['灯籠', 'فانوس', 'दीपावली', 'Zoë', '👩‍👩‍👧', '<b>&amp;</b>', 'x'.repeat(24)])(
    'the name %s reaches the table unchanged',
    async (name) => {
      const { seatLink } = await visitors.host();
      expect((await visitors.open(seatLink, await visitors.guest(name))).state.players[1].name).toBe(name);
    },
  );

  test.each(['', ' \t', '\u200b', '\u3164', '\u2800', 'a\0b', 'a\u202eb', '\ud800', 'x'.repeat(25), 7])(
    'the name %j is refused',
    async (name) => {
      expect(await visitors.platform().api.createGuest({ name })).toMatchObject({ code: 'bad_request' });
    },
  );
});

describe('at its limits', () => {
  const { server } = useServer({ operatorToken: 'open sesame, please' });

  test('past its rate limit an address is refused, whatever its forwarding header says, unless it is the operator', async () => {
    await useUpNewRooms(server);
    const refused = await post(server, '/api/tables', '{}', {
      'x-forwarded-for': '192.0.2.1',
      'x-real-ip': '192.0.2.1',
    });
    expect((await refused.json()).error.code).toBe('rate_limited');
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await statusOf(post(server, '/api/tables', '{}', { [OPERATOR_HEADER]: 'guess' }))).toBe(429);
    expect(
      await statusOf(post(server, '/api/tables', '{}', { [OPERATOR_HEADER]: 'open sesame, please' })),
    ).toBe(401);
  });
});

describe('behind a declared proxy', () => {
  const { server } = useServer({ trustedProxies: 1 });

  test('each forwarded address has its own rate limit, and only the address that the proxy added counts', async () => {
    const from = (address) => ({ 'x-forwarded-for': address });
    await useUpNewRooms(server, from('192.0.2.1'));
    expect(await statusOf(post(server, '/api/tables', '{}', from('192.0.2.9, 192.0.2.1')))).toBe(429);
    expect(await statusOf(post(server, '/api/tables', '{}', from('192.0.2.2')))).toBe(401);
  });
});

describe('with room for one game', () => {
  const { visitors } = useServer({ maxRooms: 1 });

  test('a second table is refused, while the first still admits its players', async () => {
    const { host, players } = await visitors.match();
    expect(await host.api.createTable({ mode: 'duel' })).toMatchObject({ code: 'server_full' });
    const tabs = await Promise.all(players.map((player) => visitors.reopen(player)));
    expect(tabs.map(({ seat }) => seat)).toEqual([0, 1]);
  });
});
