import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProgramPlayer } from '../../../server/cli/bots/program-player.ts';
import { Match } from '../../../shared/game/match.ts';
import { deriveSeed } from '../../../shared/game/seed.ts';
import { legalMoves } from '../../../shared/match3/moves.ts';
import { parseBoard } from '../../../shared/match3/notation.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { useFolders } from '../../support/folders.ts';
import { lose } from '../../support/hosting.ts';
import { lanternfall } from '../../support/process.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const newFolder = useFolders();
const { server, visitors } = useServer();

const EXAMPLE = /```js\n(.*?)```/s.exec(readFileSync('docs/protocol.md', 'utf8'))[1];
const PATH = { PATH: process.env.PATH };

/** Makes a folder with `bot.mjs` in it, and returns it with a function that runs commands there. */
function botFolder(source = EXAMPLE) {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'bot.mjs'), source);
  const run = (args, exec = 'node bot.mjs', env = {}) =>
    lanternfall([...args, '--json', '--exec', exec], { cwd, env: { ...PATH, ...env } });
  return { cwd, run };
}

/** A zombie process counts as ended, though nothing has reaped it yet. */
function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test.each(['duel', 'race', 'campaign', 'clash'])(
  "the manual's bot plays %s from the board, the view and the legal moves, and is told no secret",
  async (mode) => {
    const { cwd, run } = botFolder();
    const { code, stdout, stderr } = await run(
      ['selfplay', '--mode', mode, '--out', 'out'],
      'tee asked | node bot.mjs',
    );
    expect([code, stderr, JSON.parse(stdout).forfeits[0]]).toEqual([0, '', 0]);
    const replay = parseReplay(readFileSync(join(cwd, 'out', readdirSync(join(cwd, 'out'))[0]), 'utf8'));
    expect(verifyReplay(replay).result).toEqual(replay.result);
    expect(replay.inputs.some(({ seat, input }) => seat === 0 && input)).toBe(true);

    const asked = readFileSync(join(cwd, 'asked'), 'utf8');
    const question = JSON.parse(asked.split('\n')[0]);
    expect(question).toMatchObject({ mode, seat: 0, settings: replay.settings, moveMs: 2000 });
    expect(question.board.replaceAll(' ', '')).toBe(question.view.board ?? question.view.seats[0].board);
    expect(question.moves).toEqual(
      legalMoves(parseBoard(question.board), mode === 'clash' ? 'shift' : 'swap'),
    );
    for (const hidden of [replay.secret, replay.seed]) expect(asked).not.toContain(hidden.slice(0, 16));
  },
);

describe('after a good move, a program', () => {
  const settings = duel.options.parse({});
  const view = new Match({ mode: duel, settings, seats: 2, seed: deriveSeed('a'.repeat(64), []) }).view();
  const position = { mode: duel, settings, seat: 0, view, at: 0 };
  const move = legalMoves(parseBoard(view.board.replace(/[A-Z]/g, ' $&')), 'swap')[0];
  const good = `echo '${JSON.stringify(move)}'`;

  test.each([
    ['is silent', 'sleep 30', 'gave no answer within 500 ms'],
    ['never ends its line', 'printf {; sleep 30', 'gave no answer within 500 ms'],
    ['answers nonsense', 'echo hello', '`hello`, which is not JSON'],
    ['answers with something else', 'echo null', 'is not a swap'],
    ['makes an illegal move', `echo '{"from":[0,0],"to":[5,5]}'`, 'is illegal'],
    ['floods one line', 'cat /dev/zero 2>/dev/null', 'more than 65536 characters'],
    ['floods empty lines', `yes '' 2>/dev/null`, 'more than 65536 characters'],
    ['exits', 'kill $!; exit 3', 'exited with code 3'],
  ])('that %s is ended with its child processes, and the reason is reported', async (_, script, cause) => {
    const file = join(newFolder(), 'pids');
    const command = `sleep 30 & echo $$ $! > ${file}; read a; ${good}; read b; ${script}; wait`;
    const player = new ProgramPlayer(command, 500);
    expect(await player.choose(position)).toEqual({ n: 0, ...move });
    const pids = readFileSync(file, 'utf8').trim().split(' ');
    expect(pids.map(isRunning)).toEqual([true, true]);
    expect((await player.choose(position)).message).toContain(cause);
    await until(() => !pids.some(isRunning), 5000);
  });

  test('may have written a byte-order mark, blank lines and CRLF, but not a second line', async () => {
    const text = JSON.stringify(move);
    const script = `read a; printf '\uFEFF\\r\\n${text}\\r\\n\\r\\n'; read b; printf '${text}\\n${text}\\n'; read c`;
    const player = new ProgramPlayer(script, 5000);
    for (let turn = 0; turn < 2; turn++) expect(await player.choose(position)).toEqual({ n: 0, ...move });
    expect((await player.choose(position)).message).toContain('more than one line');
  });
});

test('a fault forfeits that game alone, and the program is started again for the next', async () => {
  const { run } = botFolder(
    EXAMPLE.replace('console.log(', 'if (JSON.parse(line).view.n > 4) process.exit(2);\n$&'),
  );
  const { code, stdout, stderr } = await run([
    'selfplay',
    '--games',
    '2',
    '--bots',
    'easy,exec',
    '--seed',
    'a',
  ]);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { wins: [2, 0], forfeits: [0, 2] }]);
  expect(stderr).toContain('Seat 2 forfeits game 2. The program exited with code 2.');
});

test('a program that does not exist ends selfplay, and online it resigns first', async () => {
  const { run } = botFolder();
  const failure = {
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/error: The program was not found.\n$/),
  };
  expect(await run(['selfplay'], './missing')).toEqual(failure);
  const { host, seatLink } = await visitors.host({ mode: 'race' });
  expect(await run(['bot', '--url', `${server.url}/play/${seatLink}`], './missing')).toEqual(failure);
  expect(host.result.winner).toBe(0);
});

test('a signal that ends the command ends its program too', async () => {
  const { cwd, run } = botFolder();
  const { code } = await run(['selfplay'], 'echo $$ > pid; read a; kill -TERM $PPID; sleep 30');
  expect(code).toBe(143);
  await until(() => !isRunning(readFileSync(join(cwd, 'pid'), 'utf8').trim()), 5000);
});

test("with its own token, the manual's bot gets ready for each game of a hosted room, whatever the mode", async () => {
  const { host, seatLink } = await visitors.host({ hosted: true, delaySeconds: 120 });
  const { token, id } = await host.api.createGuest({ name: 'Deep Lantern', bot: true });
  const args = ['bot', '--url', `${server.url}/play/${seatLink}`, '--games', '2'];
  const bot = botFolder().run(args, 'node bot.mjs', { LANTERNFALL_BOT_TOKEN: token });
  for (const mode of ['race', 'clash']) {
    await until(() => host.state.players[1].ready);
    await host.host({ action: 'configure', mode, delaySeconds: 120 });
    await until(() => host.online && host.state.mode === mode && host.state.players[1].ready);
    await host.ready();
    await host.host({ action: 'start' });
    await until(() => host.state.view.seats[1].n > 0);
    if (!host.result) await lose(host, [host]);
  }
  const { code, stdout } = await bot;
  expect([code, JSON.parse(stdout).games.length, host.state.players[1].id]).toEqual([0, 2, id]);
});

test("bot refuses a person's token, and one that the server does not know", async () => {
  const { token } = (await visitors.guest('Ada')).api;
  const refusal = async (LANTERNFALL_BOT_TOKEN) => {
    const { code, stderr } = await lanternfall(['bot', '--url', server.url], {
      env: { LANTERNFALL_BOT_TOKEN },
    });
    return `${code} ${stderr}`;
  };
  expect(await refusal(token)).toMatch(/^1 .*Ada, who is not marked as a bot/);
  expect(await refusal('unknown')).toMatch(/^1 .*LANTERNFALL_BOT_TOKEN could not be used/);
});
