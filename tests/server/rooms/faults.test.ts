import { sql } from 'kysely';
import { steadyClock } from '../../../server/platform/steady-clock.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { useMembers } from '../../support/accounts.ts';
import { useFolders } from '../../support/folders.ts';
import { restart } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();
const { server, members } = useMembers(() => ({ data: newFolder() }), { tournamentPollMs: 30 });
const run = (statement) => server.store.writes.run((db) => sql.raw(statement).execute(db));

/** Waits until a logged error has this text, then removes and returns all of the logged errors. */
async function logged(text) {
  await until(() => JSON.stringify(server.errors).includes(text));
  return JSON.stringify(server.errors.splice(0));
}

describe('a mode that throws', () => {
  const { apply } = duel;
  const breakRules = () =>
    (duel.apply = function brokenRule() {
      throw new Error('A bug in the rules.');
    });
  afterEach(() => (duel.apply = apply));

  test("in play makes only its own room's players rejoin, and is logged with its stack", async () => {
    const [broken, other] = [await members.match(), await members.match()];
    const mover = broken.players.find((player) => player.hasTurn);
    const move = mover.legalMove();
    breakRules();
    await mover.input(move);
    duel.apply = apply;
    expect(await logged('A bug in the rules.')).toContain('brokenRule');
    await playMove(other.players);
    await until(() => broken.players.every(({ connection }) => connection.reconnects === 1));
    await playMove(broken.players);
    expect(other.host.connection.reconnects).toBe(0);
    await Promise.all([broken.host.resign(), other.host.resign()]);
  });

  test('while its match is rebuilt voids that match, and is logged with its stack', async () => {
    const { host, players } = await members.match();
    await playMove(players);
    breakRules();
    await restart(server, players);
    expect(host.result.reason).toBe('void');
    expect(await logged('A bug in the rules.')).toContain('brokenRule');
  });
});

test('a failed query for the running tournaments is logged with its stack', async () => {
  await run('alter table tournaments rename to elsewhere');
  await until(() => server.errors.length > 0).finally(() =>
    run('alter table elsewhere rename to tournaments'),
  );
  expect(server.errors.splice(0)[0].err).toMatchObject({
    message: expect.stringContaining('no such table'),
    stack: expect.stringContaining(' at '),
  });
});

test('a pair whose table was not stored holds no seat, and can queue again at once', async () => {
  const people = [await members.person(), await members.person()];
  await run("create trigger refuse before insert on tables begin select raise(fail, 'no tables'); end");
  for (const queue of await members.paired(people)) queue.confirm();
  await logged('no tables').finally(() => run('drop trigger refuse'));
  members.leave();
  const tabs = await members.ratedGame(people);
  await tabs[0].resign();
});

describe.each([
  ['back', -3_600_000],
  ['forward', 3_600_000],
])("when the system's clock steps %s an hour", (_, stepMs) => {
  const { now } = Date;
  const step = () => (Date.now = () => now() + stepMs);
  afterEach(() => (Date.now = now));

  test('the limit on messages still resets each second', async () => {
    const { host } = await members.match();
    await host.input({});
    step();
    for (let second = 0; second < 2; second++) {
      const began = performance.now();
      const replies = await Promise.all(Array.from({ length: 100 }, () => host.input({})));
      expect(new Set(replies.map(({ code }) => code))).toEqual(new Set(['bad_request']));
      await until(() => performance.now() > began + 1100);
    }
    await host.resign();
  });

  test('a spectator delay is neither cut short nor stretched', async () => {
    const { host, watchLink } = await members.match({ delaySeconds: 2 });
    const spectator = await members.open(watchLink);
    const earliest = performance.now() + 1990;
    await host.resign();
    step();
    const { api } = members.platform();
    const isPublic = async () => typeof (await api.replayText(host.state.matchId)) === 'string';
    await until(async () => spectator.result || (await isPublic()));
    expect(performance.now()).toBeGreaterThan(earliest);
    await until(async () => spectator.result && (await isPublic()));
  });

  test("the server adopts the system's time only when it is told to", () => {
    step();
    expect(Math.abs(steadyClock.now() - now())).toBeLessThan(1000);
    steadyClock.resync();
    expect(Math.abs(steadyClock.now() - Date.now())).toBeLessThan(1000);
    Date.now = now;
    steadyClock.resync();
  });
});
