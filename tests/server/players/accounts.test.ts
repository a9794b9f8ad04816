import { CloseCode } from 'colyseus';
import { orThrow } from '../../../server/cli/game-flags.ts';
import { PER_MINUTE } from '../../../server/platform/rate-limits.ts';
import { GUESSES } from '../../../server/players/password-limits.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { hasFreeSeat } from '../../../shared/protocol/state.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { PASSWORD, useMembers } from '../../support/accounts.ts';
import { dial } from '../../support/bare.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { useFolders } from '../../support/folders.ts';
import { heard, nextGame } from '../../support/hosting.ts';
import { until } from '../../support/until.ts';

const codeOf = async (request) => (await request).code;

onEachDatabase((newLocation) => {
  const { server, members } = useMembers(newLocation);
  const signIn = (...details) => members.platform().api.signIn(...details);
  const sit = async (person, request = {}) =>
    members.open(orThrow(await person.api.createTable({ mode: 'duel', ...request })).seatLink, person);

  test('a guest becomes an account with the same id, and signs in however the name is typed', async () => {
    const guest = await members.person();
    expect(await guest.api.register('Zoë Straße', 'pässword 1')).toMatchObject({
      id: guest.id,
      account: true,
    });
    const again = await signIn('  ＺOE\u0308   STRASSE\r\n', 'pa\u0308ssword 1');
    expect(await members.platform(again.token).api.me()).toEqual({
      id: guest.id,
      name: 'Zoë Straße',
      bot: false,
      account: true,
    });
    expect(await codeOf(guest.api.register('Another', PASSWORD))).toBe('forbidden');
  });

  test('a wrong name and a wrong password get the same answer', async () => {
    const { name } = await members.account();
    const refusal = await signIn(name, 'not this one');
    expect(refusal.code).toBe('unauthorized');
    expect(await signIn('No\0body', PASSWORD)).toEqual(refusal);
  });

  test("no guest keeps or takes an account's name", async () => {
    const guest = await members.person();
    await guest.api.rename('heron');
    await members.account('Heron');
    expect((await guest.api.me()).name).not.toMatch(/^heron$/i);
    expect(await codeOf(guest.api.rename('HER\u200bON'))).toBe('name_taken');
    expect(await codeOf(guest.api.createGuest({ name: 'Heron' }))).toBe('name_taken');
    expect(await codeOf(guest.api.register('heron ', PASSWORD))).toBe('name_taken');
    expect(await codeOf(guest.api.rename('deleted  PLAYER'))).toBe('bad_request');
  });

  test('renaming an account needs its password, and changes what it signs in with', async () => {
    const { api, id, name } = await members.account();
    expect(await codeOf(api.rename('Koi'))).toBe('forbidden');
    expect(await codeOf(api.renameAccount('Koi', 'not this one'))).toBe('wrong_password');
    expect(await api.renameAccount('Koi', PASSWORD)).toMatchObject({ name: 'Koi' });
    expect(await signIn('koi', PASSWORD)).toMatchObject({ id });
    expect(await codeOf(signIn(name, PASSWORD))).toBe('unauthorized');
  });

  test.each([
    ['a new password', (api) => api.changePassword(PASSWORD, 'another one')],
    ['signing out everywhere', (api) => api.signOutEverywhere()],
  ])('%s ends tokens, the overlay key, sockets and reservations', async (_, revoke) => {
    const owner = await members.account();
    const { key } = await owner.api.overlayKey();
    const tab = await sit(owner);
    const watcher = await members.open(tab.connection.admission.watchLink, owner);
    const queue = await members.queue(owner);
    const { reservation } = await owner.api.join(tab.connection.link);

    orThrow(await revoke(owner.api));
    await until(
      () => tab.connection.problem?.code === 'unauthorized' && queue.problem?.code === 'unauthorized',
    );
    await until(() => watcher.connection.admission.playerId === undefined);
    expect(await dial(owner.api.base, reservation).closed).toBe(CloseCode.WITH_ERROR);
    expect(await codeOf(owner.api.me())).toBe('unauthorized');
    expect(await codeOf(owner.api.follow(key))).toBe('not_found');
  });

  test('a change of password needs the old one, and gives a token that works', async () => {
    const { api, id, name } = await members.account();
    expect(await codeOf(api.changePassword('not this one', 'another one'))).toBe('wrong_password');
    api.token = (await api.changePassword(PASSWORD, 'another one')).token;
    expect(await api.me()).toMatchObject({ id });
    expect(await codeOf(signIn(name, PASSWORD))).toBe('unauthorized');
    expect(await signIn(name, 'another one')).toMatchObject({ id });
  });

  test('a damaged table does not keep its host from deleting their account', async () => {
    const owner = await members.account('Unlucky Moth');
    const { seatLink } = await owner.api.createTable({ mode: 'duel' });
    await server.store.writes.run((db) =>
      db
        .updateTable('tables')
        .set({ body: '{"name":"Unlucky Moth' })
        .where('seat_link', '=', seatLink)
        .execute(),
    );
    expect(await owner.api.deleteAccount(PASSWORD)).toEqual({});
    const tables = await server.store.queries.selectFrom('tables').select('body').execute();
    expect(JSON.stringify(tables)).not.toContain('Unlucky');
  });

  test('deleting takes the name out of every table of the store, and replays still verify', async () => {
    const [owner, rival] = [await members.account('Vanishing Moth'), await members.person()];
    const [tab, rivalTab] = await members.ratedGame([owner, rival]);
    const { matchId } = tab.state;
    expect(await codeOf(owner.api.deleteAccount(PASSWORD))).toBe('in_play');
    expect(await codeOf(owner.api.becomeBot(PASSWORD))).toBe('in_play');
    await tab.resign();
    await owner.api.createTable({ mode: 'duel' });
    const stars = {
      match_id: 'm',
      player_id: owner.id,
      mode: 'campaign',
      stage: 1,
      stars: 3,
      score: 1,
      public_at: 0,
    };
    await server.store.writes.run((db) => db.insertInto('achievements').values(stars).execute());

    expect(await codeOf(owner.api.deleteAccount('not this one'))).toBe('wrong_password');
    expect(await owner.api.deleteAccount(PASSWORD)).toEqual({});
    await until(() => rivalTab.state.players.some(({ name }) => name === 'Deleted player'));
    const { queries } = server.store;
    for (const { name } of await queries.introspection.getTables()) {
      const rows = await queries.selectFrom(name).selectAll().execute();
      expect([name, /vanishing/i.test(JSON.stringify(rows))]).toEqual([name, false]);
      if (['ratings', 'achievements'].includes(name))
        expect(rows.filter((row) => row.player_id === owner.id)).toEqual([]);
    }
    const replay = parseReplay(await rival.api.replayText(matchId));
    expect(replay.players).toContainEqual({ name: 'Deleted player', bot: false });
    expect(verifyReplay(replay)).not.toBeInstanceOf(Refusal);
    expect(await codeOf(rival.api.profile(owner.id))).toBe('not_found');
    expect((await rival.api.profile(rival.id)).ratings).toMatchObject([{ games: 1 }]);
  });

  test.each([
    ['between games', false],
    ['in a game', true],
  ])('deleting %s takes the chat, the seat and the hosting from an open room', async (_, inGame) => {
    const owner = await members.account(`Fading Owl ${Number(inGame)}`);
    const { seatLink, watchLink } = await owner.api.createTable({ mode: 'duel', hosted: true });
    const tab = await members.open(seatLink, owner);
    const friend = await members.open(seatLink, await members.guest('Friend'));
    const spectator = await members.open(watchLink);
    if (inGame) await nextGame([tab, friend], tab);
    await tab.say('My secret.');
    await friend.say('Mine stays.');
    await until(() => heard(spectator).length === 2);

    orThrow(await owner.api.deleteAccount(PASSWORD));
    await until(() => friend.isHost && hasFreeSeat(friend.state) && hasFreeSeat(spectator.state));
    const newcomers = [await members.open(seatLink, await members.guest()), await members.open(watchLink)];
    expect(newcomers[0].seat).toBe(0);
    for (const { connection } of [friend, spectator, ...newcomers]) {
      await until(() => connection.chat.length === 1);
      expect(JSON.stringify([connection.chat, connection.state])).not.toMatch(/Fading|secret/);
    }
  });

  test('a bot account gets a token, is labelled even at tables that it had already joined, and cannot queue', async () => {
    const owner = await members.account();
    const { link } = (await sit(owner)).connection;
    expect(await codeOf(owner.api.becomeBot('not this one'))).toBe('wrong_password');
    const bot = members.platform((await owner.api.becomeBot(PASSWORD)).token);
    expect((await members.open(link, bot)).state.players[0]).toMatchObject({ id: owner.id, bot: true });
    expect(await bot.api.profile(owner.id)).toMatchObject({ bot: true });
    expect(await codeOf(bot.api.joinQueue('duel'))).toBe('forbidden');
  });
});

describe('bad input', () => {
  const newFolder = useFolders();
  const { members } = useMembers(() => ({ data: newFolder() }));

  test('a password of the wrong length or type is refused, and so is a guest at an account’s routes', async () => {
    const { api } = await members.person();
    for (const password of ['short', 'x'.repeat(201), 12345678, undefined])
      expect(await codeOf(api.register('Owl', password))).toBe('bad_request');
    for (const request of [api.signOutEverywhere(), api.deleteAccount(PASSWORD), api.becomeBot(PASSWORD)])
      expect(await codeOf(request)).toBe('forbidden');
    expect(await codeOf(members.platform().api.register('Owl', PASSWORD))).toBe('unauthorized');
  });

  test('wrong passwords lock out their address, but not another address, nor the owner’s device at the same one', async () => {
    const { name, id, deviceKey } = await members.account();
    const { api } = members.platform();
    const tries = Array.from({ length: GUESSES.perSource + 2 }, () => codeOf(api.signIn(name, 'a guess')));
    expect((await Promise.all(tries)).filter((code) => code === 'unauthorized')).toHaveLength(
      GUESSES.perSource,
    );
    expect(await codeOf(api.signIn(name.toUpperCase(), PASSWORD, 'made up'))).toBe('rate_limited');
    expect(await api.signIn(name, PASSWORD, deviceKey)).toMatchObject({ id });
    expect(await members.platform().api.signIn(name, PASSWORD)).toMatchObject({ id });
  });

  test('an address has one limit across all names', async () => {
    const { api } = members.platform();
    for (let count = 0; count < PER_MINUTE['wrong passwords']; count++)
      expect(await codeOf(api.signIn(`name ${count}`, count))).toBe('bad_request');
    expect(await codeOf(api.signIn('one more', 'a guess'))).toBe('rate_limited');
  });
});
