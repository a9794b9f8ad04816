import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import * as fc from 'fast-check';
import { send } from '../../../server/cli/bots/platform.ts';
import { PASSWORD, useMembers } from '../../support/accounts.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { damaged, dumperOf, fuzz, mutated, oddText } from '../../support/fuzz.ts';
import { OPERATOR_TOKEN } from '../../support/operator.ts';
import { hostTournament } from '../../support/tournaments.ts';
import { until } from '../../support/until.ts';

const password = PASSWORD;
const lineup = { mode: 'race', options: { seconds: 60 }, bestOf: 3, delaySeconds: 1, listed: true };
const CUP = { ...lineup, name: 'Cup', format: 'swiss', rounds: 2, maxPlayers: 8, breakSeconds: 5 };

/** A valid request for each route. A word in capitals stands for something that exists. `~` marks what else to fuzz. */
const REQUESTS = [
  ...[
    ...['/healthz', '/metrics', '/play/SEAT', '/assets/~missing.js', '/~nowhere'],
    ...['/monitor/', '/monitor/assets/~missing.js', '/monitor/api/room?roomId=~!', '/monitor/api/room/call'],
    ...['/monitor/api', '/api/me', '/api/me/progress/~campaign', '/api/high-scores/~campaign?stage=~1'],
    ...['/api/codes/CODE', '/api/rooms', '/api/tv', '/api/overlays/OVERLAY', '/api/leaderboards/~duel'],
    ...['/api/players/PLAYER', '/api/players/PLAYER/matches?before=MATCH&limit=~5'],
    ...['/api/matches?status=~finished&before=MATCH&limit=~5', '/api/matches/MATCH/replay'],
    ...['/api/matches/MATCH/ratings', '/api/tournaments/CUP', '/api/tournaments/CUP/standings.csv'],
    ...['/api/tournaments/CUP/invitation', '/api/tournaments/CUP/seat'],
  ].map((path) => ['GET', path]),
  ['POST', '/api/guests', { name: 'Ann', bot: false }],
  ['PATCH', '/api/me', { name: 'Ann' }],
  ['POST', '/api/tables', { ...lineup, seats: 3, bots: ['easy'], hosted: true }],
  ['POST', '/api/links/SEAT/join', {}],
  ['POST', '/api/me/overlay', {}],
  ['POST', '/api/queues/~duel/join', {}],
  ['POST', '/api/tournaments', CUP],
  ...[
    { action: 'join', key: 'abc' },
    { action: 'addBots', skill: 'easy', count: 2 },
    { action: 'remove', id: 'abc' },
    { action: 'start', round: 1 },
    { action: 'pause', on: true },
    { action: 'correct', round: 1, board: 0, outcome: 'draw', note: 'Why' },
  ].map((order) => ['POST', '/api/tournaments/CUP/orders', order]),
  ['POST', '/api/sessions', { name: 'Ann', password, deviceKey: 'abc' }],
  ['DELETE', '/api/me/sessions'],
  ['PATCH', '/api/me/account', { name: 'Ann', password }],
  ['DELETE', '/api/me/account', { password }],
  ['PUT', '/api/me/password', { password, newPassword: password }],
  ['POST', '/api/me/bot', { password }],
  ['POST', '/api/me/account', { name: 'Bob', password }],
  ['POST', '/api/operator/ban', { player: 'https://games.example/players/abc', banned: true }],
  ['POST', '/api/operator/reset-password', { player: 'Nobody' }],
  ['POST', '/api/operator/close-room', { room: 'https://games.example/play/abc' }],
  ['POST', '/api/operator/end-tournament', { tournament: 'https://games.example/tournament/abc' }],
];

/** Routes that refuse a guest before they check a password. */
const FOR_ACCOUNTS =
  /^(DELETE \/api\/me\/|PATCH \/api\/me\/account|PUT \/api\/me\/password|POST \/api\/me\/bot)/;
const BLANK = /([A-Z]{3,}|~[^/?&]+)/g;

function routesOf({ stack }) {
  return stack.flatMap(({ route, handle }) => route ?? (handle.stack ? routesOf(handle) : []));
}

function rarely(odd, usual) {
  return fc.oneof({ arbitrary: odd, weight: 1 }, { arbitrary: usual, weight: 5 });
}

onEachDatabase((newLocation) => {
  const { server, members } = useMembers(
    async () => ({ ...(await newLocation()), operatorToken: OPERATOR_TOKEN }),
    {
      tournamentPollMs: 3_600_000,
    },
  );
  const reached = new Set();
  let app, real, token, dump;
  let sent = 0;
  const note = ({ request }) => reached.add(request.route) && (app = request.app);

  beforeAll(async () => {
    const { host, friend, seatLink } = await members.match({ listed: true });
    await friend.resign();
    await until(() => host.verdict);
    const event = await hostTournament(members, ['Cy', 'Di']);
    token = event.organiser.api.token;
    const { playerId, invitation } = host.connection.admission;
    const { key } = await host.api.overlayKey();
    real = {
      SEAT: seatLink,
      CODE: invitation.code,
      OVERLAY: key,
      PLAYER: playerId,
      MATCH: host.state.matchId,
      CUP: event.id,
    };
    dump = await dumperOf(server.store);
    subscribe('http.server.response.finish', note);
  });
  afterAll(() => unsubscribe('http.server.response.finish', note));

  function addresses(template, hasBody) {
    const parts = template.split(BLANK).map((part, index) => {
      if (index % 2 === 0) return fc.constant(part);
      const good = real[part] ?? part.slice(1);
      const escaped = fc.oneof(oddText, damaged(good)).map((text) => encodeURIComponent(text.toWellFormed()));
      const odd = rarely(fc.constantFrom('%ff', '%', 'a&limit=1&limit=2&stage[a]=1'), escaped);
      return hasBody ? rarely(odd, fc.constant(good)) : fc.oneof(odd, fc.constant(good));
    });
    return fc.tuple(...parts).map((texts) => texts.join(''));
  }

  /** Puts a NUL in each path parameter and text field in turn, because PostgreSQL rejects a NUL that SQLite accepts. */
  function withNuls(template, sample = {}) {
    const fill = (target) =>
      template.replace(BLANK, (blank, _, at) => (at === target ? 'a%00' : (real[blank] ?? blank.slice(1))));
    const texts = Object.keys(sample).filter((key) => typeof sample[key] === 'string');
    return [
      ...[...template.matchAll(BLANK)].map(({ index }) => ({
        path: fill(index),
        body: texts.length > 0 ? JSON.stringify(sample) : undefined,
      })),
      ...texts.map((key) => ({ path: fill(), body: JSON.stringify({ ...sample, [key]: 'a\0' }) })),
    ];
  }

  test.each(REQUESTS.map((request) => [request[0], request[1], request[2]]))(
    '%s %s never fails, and a refusal changes nothing',
    async (method, template, sample) => {
      const header = rarely(fc.string(), fc.constant(undefined));
      const account = FOR_ACCOUNTS.test(`${method} ${template}`) && (await members.account());
      const player = account ? account.token : token;
      const good = /operator|metrics|monitor/.test(template) ? OPERATOR_TOKEN : player;
      const outcomes = [];
      const request = fc.record({
        path: addresses(template, sample),
        body: sample
          ? rarely(
              damaged(JSON.stringify(sample)),
              mutated(sample).map((body) => JSON.stringify(body)),
            )
          : fc.constant(undefined),
        bearer: rarely(fc.string(), fc.constant(good)),
        odd: fc.record({
          name: fc.constantFrom(
            'content-type',
            'content-encoding',
            'accept-encoding',
            'range',
            'x-forwarded-host',
            'if-match',
          ),
          value: header,
        }),
      });
      const varies = sample !== undefined || template.search(BLANK) >= 0;
      const examples = withNuls(template, sample).map((example) => ({ ...example, bearer: good, odd: {} }));
      let before = await dump();
      await fuzz(
        varies ? 8 : 2,
        request,
        async ({ path, body, bearer, odd }) => {
          const headers = {
            authorization: `Bearer ${bearer}`,
            'x-forwarded-for': `2001:db8:${(sent++ % 0xffff).toString(16)}::1`,
            ...(body && { 'content-length': Buffer.byteLength(body) }),
            ...(odd.value && { [odd.name]: odd.value }),
          };
          const answer = await send(new URL(server.url + path), { method, headers, body });
          const text = await answer.text();
          expect([server.errors, text]).toEqual([
            [],
            expect.not.stringMatching(/^{"error":{"code":"(server_error|unavailable)/),
          ]);
          // A missing page is answered with HTML, so it has no error code to check.
          if (!answer.ok && path.startsWith('/api/') && !text.startsWith('<!'))
            expect(JSON.parse(text).error.code).toMatch(/^[a-z_]+$/);
          outcomes.push(answer.ok ? 'ok' : /"code":"(\w+)/.exec(text)?.[1]);
          if (method === 'GET') return;
          const after = await dump();
          if (!answer.ok) expect(after).toEqual(before);
          before = after;
        },
        examples,
      );
      expect(await dump()).toEqual(before);
      if (account) expect(outcomes).toContain(sample ? 'wrong_password' : 'ok');
    },
  );

  test('the tests above cover every route', () => {
    const routes = routesOf(app.router);
    expect(routes.length).toBeGreaterThan(40);
    expect(routes.filter((route) => !reached.has(route)).map(({ path }) => path)).toEqual([]);
  });
});
