import { PER_MINUTE } from '../../../server/platform/rate-limits.ts';
import { onEachDatabase } from '../../support/databases.ts';
import { hostedRoom, idOf, lose } from '../../support/hosting.ts';
import { Visitors } from '../../support/players.ts';
import { TestServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

onEachDatabase((newLocation) => {
  let server, visitors, api;
  beforeAll(async () => {
    server = new TestServer(await newLocation());
    visitors = new Visitors(server);
    await server.start();
    ({ api } = visitors.platform());
  });
  afterEach(() => visitors.leave());
  afterAll(() => server.stop());

  test('the lobby follows public hosted rooms, open ones first, and shows no private one', async () => {
    const lobby = async () => (await api.rooms()).rooms;
    const hidden = await visitors.host({ hosted: true });
    const full = await hostedRoom(visitors, { listed: true });
    const { host, seatLink, watchLink } = await visitors.host({
      mode: 'race',
      seats: 5,
      hosted: true,
      listed: true,
    });
    expect(await lobby()).toMatchObject([
      { mode: 'race', host: 'Host', taken: 1, seats: 5, locked: false, seatLink, watchLink },
      { mode: 'duel', taken: 2, seatLink: full.seatLink },
    ]);

    await host.host({ action: 'configure', mode: 'race', listed: false });
    await hidden.host.host({ action: 'configure', mode: 'duel', listed: true });
    expect((await lobby()).map((room) => room.seatLink)).toEqual([hidden.seatLink, full.seatLink]);
    visitors.leave();
    await until(async () => (await lobby()).length === 0);
  });

  test("the TV shows people's public games before bots', and never a private one", async () => {
    const tv = async () => (await api.tv()).watchLink;
    await visitors.match();
    expect(await tv()).toBeNull();
    const people = await visitors.match({ listed: true });
    const practice = await visitors.host({ listed: true, bots: ['easy'] });
    await until(() => practice.host.playing);
    expect(await tv()).toBe(people.watchLink);
    await lose(people.host, people.players);
    expect(await tv()).toBe(practice.watchLink);
  });

  test('an overlay follows its player from room to room, and gives away no invitation', async () => {
    const platform = await visitors.guest();
    const { key } = await platform.api.overlayKey();
    expect(await platform.api.overlayKey()).toEqual({ key });
    expect((await api.follow(key)).watchLink).toBeNull();
    for (const mode of ['duel', 'race']) {
      const { seatLink, watchLink } = await visitors.host({ mode });
      const player = await visitors.open(seatLink, platform);
      await until(() => player.playing);
      expect(await api.follow(key)).toEqual({ playerId: idOf(player), watchLink });
      expect(await api.follow(idOf(player))).toMatchObject({ code: 'not_found' });
    }
    expect(await api.overlayKey()).toMatchObject({ code: 'unauthorized' });
  });

  test('a code leads to the seat link however it is typed, and only wrong ones count toward the limit', async () => {
    const { host, seatLink } = await visitors.host({ hosted: true });
    const { code } = host.connection.admission.invitation;
    const typed = ` ${code.slice(0, 3)}-${code.slice(3)} `.toUpperCase();
    const limit = PER_MINUTE['wrong codes'];
    for (let tries = 0; tries <= limit; tries++) expect(await api.resolveCode(typed)).toEqual({ seatLink });

    const guesses = await Promise.all(Array.from({ length: limit + 5 }, () => api.resolveCode('000000')));
    expect(guesses.filter((refusal) => refusal.code === 'not_found')).toHaveLength(limit);
    expect(await api.resolveCode(code)).toMatchObject({ code: 'rate_limited' });
  });
});
