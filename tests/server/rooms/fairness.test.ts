import { Load } from '../../../server/cli/bots/load.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { hostedRoom, nextGame, restart } from '../../support/hosting.ts';
import { playMove } from '../../support/players.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { server, visitors } = useServer();
const CHOSEN = 'c'.repeat(64);

/** The host's verdict on a match whose server applies `cheat` to its `MatchLog` after the host has contributed. */
async function verdictWhen(cheat) {
  const { host, seatLink } = await visitors.host();
  await until(() => host.state.players[0].ready);
  cheat(server.roomOf(host).liveTable.matchLog);
  const friend = await visitors.open(seatLink, await visitors.guest());
  await playMove([host, friend]);
  await friend.resign();
  return until(() => host.verdict);
}

test('a client says verified when the server is honest', async () => {
  expect(await verdictWhen(() => {})).toBe('verified');
});

test('a client warns when the server swaps its secret', async () => {
  const cheat = (matchLog) => (matchLog.table = { ...matchLog.table, nextSecret: CHOSEN });
  expect(await verdictWhen(cheat)).toMatchObject({ code: 'bad_commitment' });
});

test('a client warns when the server drops its contribution', async () => {
  const cheat = (matchLog) => {
    const start = matchLog.start.bind(matchLog);
    matchLog.start = (contributions, ...rest) => start(contributions.with(0, CHOSEN), ...rest);
  };
  expect(await verdictWhen(cheat)).toMatchObject({ code: 'bad_seed' });
});

test('a client warns when the server shows another game than the one it stores', async () => {
  const cheat = (matchLog) => {
    const start = matchLog.start.bind(matchLog);
    matchLog.start = async (...args) => {
      const match = await start(...args);
      match.state.seats[1].score += 10;
      return match;
    };
    const append = matchLog.append.bind(matchLog);
    matchLog.append = (match, ...rest) => {
      if (match.result) match.result.scores[1] -= 10;
      return append(match, ...rest);
    };
  };
  expect(await verdictWhen(cheat)).toMatchObject({ code: 'not_as_shown' });
});

test.each([
  [
    'the host changes the settings',
    ({ host }) => host.host({ action: 'configure', mode: 'duel', options: { turns: 2 } }),
  ],
  [
    'the server restarts while the first is offline',
    async ({ host }, first) => {
      first.connection.close();
      await restart(server, [host]);
    },
  ],
])(
  "a player's first device reports no cheating when %s, and their second device gets ready",
  async (_, interrupt) => {
    const table = await hostedRoom(visitors);
    const { host, friend, seatLink } = table;
    await friend.ready();
    await interrupt(table, friend);
    const second = await visitors.open(seatLink, visitors.platform(friend.api.token));
    await nextGame([host, second], host);
    const first = friend.online ? friend : await visitors.reopen(friend);
    await second.resign();
    await until(() => first.verdict && second.verdict);
    expect([first.verdict, second.verdict]).toEqual(['consistent', 'verified']);
  },
);

describe('load', () => {
  async function run(platform) {
    const load = new Load({
      platform,
      mode: duel,
      options: { turns: 2 },
      matches: 1,
      spectators: 1,
      thinkMs: 10,
    });
    await until(() => load.report().finished >= 2);
    return load.stop();
  }

  test('counts no error and no desync on a healthy server', async () => {
    expect(await run(() => visitors.platform())).toMatchObject({ errors: 0, desyncs: 0, reconnects: 0 });
  });

  test("counts a desync when one client's state is wrong at a single move", async () => {
    let made = 0;
    const report = await run(() => {
      const platform = visitors.platform();
      if (++made > 1) return platform;
      const join = platform.sdk.consumeSeatReservation.bind(platform.sdk);
      platform.sdk.consumeSeatReservation = async (reservation) => {
        const room = await join(reservation);
        const toJSON = room.state.toJSON.bind(room.state);
        room.state.toJSON = () => {
          const state = toJSON();
          if (state.game === 1 && state.seq === 2) state.view.seats[0].score++;
          return state;
        };
        return room;
      };
      return platform;
    });
    expect(report.desyncs).toBeGreaterThan(0);
    expect(Object.keys(report.causes)).toEqual(['The replay differs from the match that was shown.']);
  });
});
