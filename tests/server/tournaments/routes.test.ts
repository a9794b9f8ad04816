import { orThrow } from '../../../server/cli/game-flags.ts';
import { deletePlayer } from '../../../server/players/store.ts';
import { eraseFromTables } from '../../../server/tables/erasure.ts';
import { planRound } from '../../../server/tournaments/next-round.ts';
import { appendFacts, loadTournament } from '../../../server/tournaments/store.ts';
import { DELETED_NAME } from '../../../shared/protocol/players.ts';
import { dated } from '../../../shared/tournaments/facts.ts';
import { useServer } from '../../support/server.ts';
import { hostTournament } from '../../support/tournaments.ts';

const { server, visitors } = useServer();
const host = (names, settings) => hostTournament(visitors, names, settings);
const get = (event, path = '', headers = {}) =>
  fetch(`${server.url}/api/tournaments/${event.id}${path}`, { headers });

test('only the organiser runs the event, and only the invitation admits players', async () => {
  const event = await host(['Ann']);
  const { Ann } = event.players;
  const stranger = await visitors.guest();
  const start = { action: 'start', round: 1 };
  expect(await event.order(start, Ann)).toMatchObject({ code: 'forbidden' });
  expect(await event.order(start, visitors.platform())).toMatchObject({ code: 'unauthorized' });
  expect(await event.order(start)).toMatchObject({ code: 'not_ready' });
  expect(await event.order({ action: 'win' })).toMatchObject({ code: 'bad_request' });
  expect(await Ann.api.tournamentInvitation(event.id)).toMatchObject({ code: 'forbidden' });
  expect(await event.order({ action: 'join', key: event.id }, stranger)).toMatchObject({ code: 'forbidden' });
  expect(await Ann.api.tournament('nothing')).toMatchObject({ code: 'not_found' });
  expect(JSON.stringify(await event.read())).not.toContain(event.joinKey);
});

test('a round that is asked for three times at once is paired once', async () => {
  const event = await host(['Ann', 'Bob']);
  const answers = await Promise.all([1, 2, 3].map(() => event.order({ action: 'start', round: 1 })));
  expect(answers.map(({ code }) => code).toSorted()).toEqual(['stale', 'stale', undefined]);
  expect((await event.read()).rounds).toHaveLength(1);
});

test('when two writers pair the same round, one is refused, and a repeated write adds nothing', async () => {
  const event = await host(['Ann', 'Bob']);
  const { queries, writes } = server.store;
  const read = await loadTournament(queries, event.id);
  const [mine, theirs] = [await planRound(queries, read), await planRound(queries, read)];
  const write = ({ facts, tables }) =>
    writes.run((db) => appendFacts(db, read, dated(facts, read.settings, 1), tables));
  expect([await write(mine), await write(theirs), await write(mine)]).toEqual([true, false, true]);
  expect((await loadTournament(queries, event.id)).facts).toHaveLength(read.facts.length + 2);
  const ids = [mine, theirs].map(({ tables }) => tables[0].id);
  expect(await queries.selectFrom('tables').select('id').where('id', 'in', ids).execute()).toEqual([
    { id: ids[0] },
  ]);
});

test('seeding by rating puts the strongest first, and bots last', async () => {
  const event = await host(['Weak', 'New', 'Strong'], { seeding: 'rating' });
  const [weak, , strong] = (await event.read()).entrants;
  const now = Date.now();
  const common = {
    mode: 'duel',
    games: 1,
    match_id: event.id,
    rival_id: '',
    deviation: 90,
    volatility: 0.06,
    change: 0,
  };
  const dates = { settled_until: now, rated_at: now, public_at: now };
  const rows = [
    { player_id: weak.id, rating: 1300, ...common, ...dates },
    { player_id: strong.id, rating: 1900, ...common, ...dates },
  ];
  await server.store.writes.run((db) => db.insertInto('ratings').values(rows).execute());
  await event.order({ action: 'addBots', skill: 'hard' });
  await event.start();
  const { entrants } = await event.read();
  expect(entrants.map(({ name, seed }) => `${seed} ${name}`).toSorted()).toEqual([
    '1 Strong',
    '2 New',
    '3 Weak',
    '4 Hard 1',
  ]);
});

test('the CSV has a byte-order mark and CRLF, and no name in it becomes a formula or a value', async () => {
  const risky = ['=1+1', '+SUM(A1)', '-2', '@x', '007', '1/2', 'TRUE', 'May 5'];
  const event = await host([...risky, 'Zoë, "Z"', '灯籠']);
  await event.start();
  const response = await get(event, '/standings.csv');
  const text = Buffer.from(await response.arrayBuffer()).toString();
  expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
  expect(text).toMatch(/^\ufeff"rank","name","points"/);
  expect(text.trimEnd().split('\r\n')).toHaveLength(11);
  for (const cell of [...risky.map((name) => `'${name}`), 'Zoë, ""Z""', '灯籠'])
    expect(text).toContain(`1,"${cell}",0,`);
});

test('a request for a tournament that has not changed is answered with no body', async () => {
  const event = await host(['Ann']);
  const known = { 'if-none-match': (await get(event)).headers.get('etag'), 'cache-control': 'max-age=0' };
  expect((await get(event, '', known)).status).toBe(304);
  await event.order({ action: 'addBots', skill: 'easy' });
  expect((await get(event, '', known)).status).toBe(200);
});

test("a deleted player's name is removed from the tournament and its tables", async () => {
  const event = await host(['Forgetme', 'Bob']);
  await event.start();
  const { id } = orThrow(await event.players.Forgetme.api.me());
  await eraseFromTables(server.store, id);
  await server.store.writes.run((db) => deletePlayer(db, id));
  await event.when(({ entrants }) => entrants[0].name === DELETED_NAME);
  for (const table of ['tables', 'tournaments', 'tournament_facts'])
    expect(JSON.stringify(await server.store.queries.selectFrom(table).selectAll().execute())).not.toContain(
      'Forgetme',
    );
});
