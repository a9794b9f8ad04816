import { MAX_CHAT_LENGTH } from '../../../shared/protocol/messages.ts';
import { joinBare, dial } from '../../support/bare.ts';
import { heard, hostedRoom, idOf, lose, nextGame } from '../../support/hosting.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();

const fan = async (link) => visitors.open(link, await visitors.guest('Fan'));

test('chat in any script arrives as it was typed, and a newcomer gets the latest lines', async () => {
  const { host, friend, watchLink } = await hostedRoom(visitors);
  const spectator = await visitors.open(watchLink);
  const lines = ['こんにちは', 'مرحبا بكم', '<b>नमस्ते</b> 👩‍👩‍👧', '🏮'.repeat(MAX_CHAT_LENGTH)];
  for (const line of lines) expect(await host.say(` ${line}\r\n`)).toBeUndefined();
  for (const tab of [friend, spectator, await visitors.reopen(friend)]) {
    await until(() => heard(tab).length === lines.length);
    expect(heard(tab)).toEqual(lines);
    expect(tab.connection.chat[0]).toMatchObject({
      id: idOf(host),
      name: 'Host',
      account: false,
      spectator: false,
    });
  }
});

test('a line that is empty, too long, not text or from an anonymous client is refused', async () => {
  const { host, watchLink } = await visitors.host();
  for (const text of [' \u200b', 'a'.repeat(MAX_CHAT_LENGTH + 1), 'a\u202eb', { text: 'a' }])
    expect(await host.say(text)).toMatchObject({ code: 'bad_request' });
  expect(await (await visitors.open(watchLink)).say('hello')).toMatchObject({ code: 'unauthorized' });
  expect(heard(host)).toEqual([]);
});

test('a player may send five lines in ten seconds across all tabs, and a crowd may send fifty', async () => {
  const { host, watchLink } = await visitors.host();
  const burst = (tab, count) => Promise.all(Array.from({ length: count }, () => tab.say('hi')));
  expect((await burst(host, 6)).map((reply) => reply?.code)).toEqual([...Array(5), 'rate_limited']);
  const tab = await visitors.open(watchLink, visitors.platform(host.api.token));
  expect(await tab.say('hi')).toMatchObject({ code: 'rate_limited' });

  const crowd = await Promise.all(Array.from({ length: 11 }, () => fan(watchLink)));
  const replies = await Promise.all(crowd.map((member) => burst(member, 5)));
  expect(replies.flat().filter((reply) => !reply)).toHaveLength(50);
});

test('a mute silences a player or a spectator at once, whatever the delay, until it is lifted', async () => {
  const { host, friend, watchLink } = await hostedRoom(visitors, { delaySeconds: 120 });
  for (const speaker of [friend, await fan(watchLink)]) {
    await host.host({ action: 'mute', id: idOf(speaker), on: true });
    expect(await speaker.say('muted')).toMatchObject({ code: 'muted' });
    await host.host({ action: 'mute', id: idOf(speaker), on: false });
    expect(await speaker.say('free')).toBeUndefined();
  }
  await until(() => heard(host).length === 2);
  expect(heard(host)).toEqual(['free', 'free']);
});

test("spectators' chat reaches players only if it was sent between games", async () => {
  const { host, friend, players, watchLink } = await hostedRoom(visitors);
  const spectator = await fan(watchLink);
  await spectator.say('before');
  await nextGame(players, host);
  await spectator.say('in play');
  await host.host({ action: 'pause', on: true });
  await spectator.say('in a pause');
  await lose(friend, players);
  await spectator.say('after');
  for (const tab of [host, await visitors.reopen(friend)]) {
    await until(() => heard(tab).includes('after'));
    expect(heard(tab)).toEqual(['before', 'after']);
  }
  expect(heard(spectator)).toHaveLength(4);
});

test.each([0, 120])(
  'a kicked player cannot talk from the watch link, at a delay of %i s',
  async (delaySeconds) => {
    const { host, friend, watchLink } = await hostedRoom(visitors, { delaySeconds });
    const watch = () => visitors.open(watchLink, visitors.platform(friend.api.token));
    const early = await watch();
    await host.host({ action: 'kick', id: idOf(friend) });
    expect(await early.say('back again')).toMatchObject({ code: 'kicked' });
    early.connection.close();
    await until(() => !server.roomOf(early));
    expect(await (await watch()).say('and again')).toMatchObject({ code: 'kicked' });
    await host.say('quiet');
    expect(heard(host)).toEqual(['quiet']);
  },
);

describe('chat alone drops a spectator', () => {
  const line = { id: 'a', name: 'A', bot: false, spectator: true, text: '🏮'.repeat(MAX_CHAT_LENGTH) };

  /** Posts far more chat than the rate limit would allow during a test, with no state patch in between. */
  async function expectDrop(watchLink, join) {
    const reader = await visitors.open(watchLink);
    const room = server.roomOf(reader);
    const { closed } = await join(reader, room);
    const { ref } = room.clients.at(-1);
    for (let said = 0; said < 400; said++) room.chat.say(line);
    await new Promise(process.nextTick);
    room.chat.say(line);
    await new Promise(process.nextTick);
    expect(ref.readyState).not.toBe(ref.OPEN);
    expect(await closed).toBe(1006);
    expect(room.clients.get(reader.room.sessionId)).toBeDefined();
  }

  test('who has stopped reading', async () => {
    await expectDrop((await visitors.host()).watchLink, async (reader, room) => {
      const bare = await joinBare(reader);
      room.clients.at(-1).ref._socket.cork();
      return bare;
    });
  });

  test('who never finishes joining', async () => {
    await expectDrop((await visitors.host()).watchLink, async ({ api, connection }) => {
      const bare = dial(api.base, (await api.join(connection.link)).reservation);
      await until(() => bare.frames.length > 0);
      return bare;
    });
  });
});
