import { orThrow } from '../../../server/cli/game-flags.ts';
import { newId } from '../../../server/platform/ids.ts';
import { GUESSES } from '../../../server/players/password-limits.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { recordAchievement } from '../../../server/tables/progress.ts';
import { activeTournaments } from '../../../server/tournaments/store.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { PASSWORD, useMembers } from '../../support/accounts.ts';
import { steer } from '../../support/bricks.ts';
import { useFolders } from '../../support/folders.ts';
import { OPERATOR_TOKEN, operatorOf, scrape } from '../../support/operator.ts';
import { playMove } from '../../support/players.ts';
import { lanternfall } from '../../support/process.ts';
import { storeRating } from '../../support/ratings.ts';
import { hostTournament } from '../../support/tournaments.ts';
import { until } from '../../support/until.ts';

// Each wrong password costs a hash.
GUESSES.perSource = 2;

const newFolder = useFolders();
const { server, members } = useMembers(() => ({ data: newFolder(), operatorToken: OPERATOR_TOKEN }), {
  tournamentPollMs: 30,
  reopenMs: 1,
});
const operator = () => operatorOf(server);
const endOf = async ({ connection }) =>
  (await until(() => connection.status === 'closed')) && connection.problem.code;

describe('a ban', () => {
  test('ends every socket, refuses the token and the password, hides the scores, and can be undone', async () => {
    const ann = await members.account('Ann');
    await storeRating(server.store, ann.id);
    const earned = { playerId: ann.id, mode: 'bricks-solo', stage: 1, stars: 0, score: 9 };
    await server.store.writes.run((db) => recordAchievement(db, earned, newId(), 0));
    const { api } = members.platform();
    const places = async () => [
      (await api.leaderboard('duel')).leaders.length,
      (await api.highScores('bricks-solo')).scores.length,
    ];
    const { host, seatLink, watchLink } = await members.host();
    const tabs = [await members.open(seatLink, ann), await members.open(watchLink, ann)];
    const queue = await members.queue(ann);
    expect(await places()).toEqual([1, 1]);

    expect(await operator().ban(' aNN ')).toMatchObject({ player: { id: ann.id }, banned: true });
    expect(await Promise.all(tabs.map(endOf))).toEqual(['banned', 'banned']);
    expect((await until(() => queue.problem)).code).toBe('banned');
    expect(host.connection).toMatchObject({ status: 'online', reconnects: 0 });
    expect((await ann.api.me()).code).toBe('banned');
    expect((await api.signIn('Ann', PASSWORD)).code).toBe('banned');
    expect(await places()).toEqual([0, 0]);

    await operator().ban(`https://games.example/sub/players/${ann.id}/?from=chat`, false);
    expect((await members.open(seatLink, ann)).seat).toBe(1);
    expect(await places()).toEqual([1, 1]);
  });

  test('ends the games and tournaments in which there is no other person, and no others', async () => {
    const alone = await hostTournament(members, []);
    const { api } = alone.organiser;
    orThrow(await alone.order({ action: 'addBots', skill: 'easy', count: 4 }));
    await alone.start();
    const withOthers = orThrow(await api.createTournament({ name: 'Cup', format: 'swiss', mode: 'duel' }));
    await (
      await members.guest()
    ).api.tournamentOrder(withOthers.id, { action: 'join', key: withOthers.joinKey });
    const open = async (request) => members.open((await api.createTable(request)).seatLink, alone.organiser);
    const [withBots, withFriend] = [
      await open({ mode: 'race', bots: ['easy'] }),
      await open({ mode: 'duel' }),
    ];
    const friend = await members.open(withFriend.connection.link, await members.guest());
    const watcher = await members.open((await alone.read()).rounds[0][0].watchLink);
    await until(() => withBots.playing && friend.playing && watcher.playing);

    orThrow(await operator().ban(withBots.connection.admission.playerId));
    const resultOf = async ({ state }) =>
      (await loadMatch(server.store.queries, state.matchId)).result?.reason;
    expect(await Promise.all([withBots, watcher, friend].map(resultOf))).toEqual([
      'abandoned',
      'abandoned',
      undefined,
    ]);
    const read = (id) => friend.api.tournament(id);
    await until(async () => (await read(alone.id)).endedEarly);
    expect((await read(withOthers.id)).phase).toBe('registration');
    await friend.resign();
  });

  test('keeps an entrant from being seeded, and from being paired in a later round', async () => {
    const event = await hostTournament(members, ['Ann B', 'Bob B', 'Cy B', 'Di B', 'Ed B'], {
      breakSeconds: 0,
    });
    await operator().ban('Ann B');
    await event.start();
    const [, ...others] = await event.sitDown('Bob B', 'Cy B', 'Di B', 'Ed B');
    await operator().ban('Bob B');
    for (const tab of others) await tab.resign();
    const { entrants, rounds } = await event.when((published) => published.rounds.length === 2);
    const paired = (round) =>
      round.flatMap(({ players }) => players.flatMap((player) => entrants[player]?.name ?? [])).sort();
    expect(rounds.map(paired)).toEqual([
      ['Bob B', 'Cy B', 'Di B', 'Ed B'],
      ['Cy B', 'Di B', 'Ed B'],
    ]);
    expect(entrants[0]).toMatchObject({ status: 'removed' });
    expect(entrants[0].seed).toBeUndefined();
  });

  test('of a name that guests share lists their ids, and bans neither', async () => {
    const twins = [await members.guest('Twin'), await members.guest('twin')];
    const { code, message } = await operator().ban('Twin');
    expect(code).toBe('ambiguous');
    for (const { api } of twins) expect(message).toContain(orThrow(await api.me()).id);
  });
});

test('a reset password replaces the old one and its tokens, and works for someone who was locked out', async () => {
  const bob = await members.account('Bob');
  const { api } = members.platform();
  await Promise.all(Array.from({ length: GUESSES.perSource }, () => api.signIn('Bob', 'forgotten')));
  expect((await api.signIn('Bob', PASSWORD)).code).toBe('rate_limited');
  const { password } = await operator().resetPassword(bob.id);
  expect((await bob.api.me()).code).toBe('unauthorized');
  expect((await api.signIn('Bob', PASSWORD)).code).toBe('unauthorized');
  expect((await api.signIn('Bob', password)).id).toBe(bob.id);
  expect((await operator().resetPassword((await members.person()).id)).message).toContain('guest');
});

describe('a closed room', () => {
  async function verifiedResult(matchId) {
    return verifyReplay(parseReplay(await members.platform().api.replayText(matchId))).result;
  }

  test('ends its rated match with no rating and a valid replay, and is not rebuilt', async () => {
    const people = [await members.person(), await members.person()];
    const players = await members.ratedGame(people);
    const { watchLink, invitation } = players[0].connection.admission;
    const tabs = [...players, await members.open(watchLink)];
    await playMove(players);
    const { matchId } = players[0].state;
    const before = await scrape(server);

    expect(await operator().closeRoom(`${server.url}/watch/${watchLink}`)).toMatchObject({ matchId });
    expect(await Promise.all(tabs.map(endOf))).toEqual(['closed', 'closed', 'closed']);
    expect((await scrape(server))['rooms{kind="play"}']).toBe(before['rooms{kind="play"}'] - 1);
    expect(await verifiedResult(matchId)).toMatchObject({ reason: 'abandoned', winner: null });
    expect(await people[0].api.ratingChanges(matchId)).toEqual({ changes: [] });
    expect((await members.queue(people[0])).status.phase).toBe('waiting');
    expect((await people[0].api.resolveCode(invitation.code)).code).toBe('closed');

    await server.stop();
    await server.start();
    expect((await people[0].api.join(invitation.seatLink)).code).toBe('closed');
  });

  test.each([
    [
      'a code as it was typed',
      ({ admission }) => admission.invitation.code.toUpperCase().replace(/.../, '$& '),
    ],
    ['the id of its match', ({ state }) => state.matchId],
    ["the monitor's id", ({ admission }) => admission.reservation.roomId],
  ])('can be named by %s, in the middle of a batch of ticks', async (_, nameOf) => {
    const platform = await members.guest();
    const { seatLink } = await platform.api.createTable({ mode: 'bricks-versus', bots: ['easy'] });
    const tab = await members.open(seatLink, platform);
    steer(tab);
    await until(() => tab.state.seq > 0);
    const { matchId } = await operator().closeRoom(nameOf(tab.connection));
    expect([matchId, (await verifiedResult(matchId)).reason]).toEqual([tab.state.matchId, 'abandoned']);
  });
});

test.each([
  ['is banned', (organiser) => operator().ban(organiser.id)],
  [
    'deletes their account',
    ({ api }, name) => api.register(name, PASSWORD).then(() => api.deleteAccount(PASSWORD)),
  ],
])('a paused tournament with manual rounds goes on when its organiser %s', async (name, leave) => {
  const event = await hostTournament(members, ['Cy', 'Di', 'Ed']);
  await event.start();
  const tables = await Promise.all(
    Object.values(event.players).map(({ api }) => api.tournamentSeat(event.id)),
  );
  const { seatLink } = tables.find((table) => table.seatLink);
  expect((await operator().closeRoom(seatLink)).code).toBe('in_play');
  orThrow(await event.order({ action: 'pause', on: true }));

  const { api } = event.organiser;
  orThrow(await leave({ ...(await api.me()), api }, name));
  const seated = Object.keys(event.players).filter((_, index) => tables[index].seatLink);
  await (await event.sitDown(...seated))[0].resign();
  const { nextRoundAt } = await event.when(({ phase }) => phase === 'break');
  expect(nextRoundAt - Date.now()).toBeGreaterThan(20_000);
});

test('an ended tournament closes its tables, names no winner, accepts no command and stays ended', async () => {
  const event = await hostTournament(members, ['Gus', 'Hal']);
  await event.start();
  const tabs = await event.sitDown('Gus', 'Hal');
  const env = { LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN, PORT: `${server.port}` };
  const end = (which) => lanternfall(['end-tournament', which], { env, cwd: newFolder() });
  expect((await end(`${server.url}/tournament/${event.id}?join=abc`)).stdout).toContain('is over.');
  expect(await Promise.all(tabs.map(endOf))).toEqual(['closed', 'closed']);
  await server.stop();
  await server.start();
  expect(await event.read()).toMatchObject({ phase: 'finished', endedEarly: true, winners: [] });
  expect(await event.players.Gus.api.tournamentSeat(event.id)).toEqual({ seatLink: null, finished: true });
  expect((await event.order({ action: 'start', round: 2 })).code).toBe('over');
  await until(async () => !(await activeTournaments(server.store.queries)).includes(event.id));
  expect([(await end(event.id)).code, (await end('nowhere')).code]).toEqual([0, 1]);
});

test('the commands print a line or JSON, and fail with one line', async () => {
  const env = { LANTERNFALL_OPERATOR_TOKEN: OPERATOR_TOKEN, PORT: `${server.port}` };
  const run = (...args) => lanternfall(args, { env, cwd: newFolder() });
  const [flo, { seatLink }] = await Promise.all([members.account('Flo Ray'), members.host()]);
  const [ban, reset, close, missing] = await Promise.all([
    run('ban', 'flo ray', '--undo'),
    run('reset-password', flo.id, '--json'),
    run('close-room', seatLink, '--url', server.url),
    run('ban', 'Nobody', '--json'),
  ]);
  expect(ban.stdout).toBe(`Flo Ray (${flo.id}) is not banned any more.\n`);
  expect((await flo.api.signIn('Flo Ray', JSON.parse(reset.stdout).password)).id).toBe(flo.id);
  expect(close.stdout).toBe('The duel room is closed.\n');
  expect(missing).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: No player .*\n$/) });
});
