import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_REPLAY_BYTES } from '../../../shared/replay/format.ts';
import { useFolders } from '../../support/folders.ts';
import { lanternfall } from '../../support/process.ts';

const newFolder = useFolders();
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

async function selfplay(seed) {
  const out = newFolder();
  const { stdout } = await lanternfall([
    'selfplay',
    '--games',
    '3',
    '--bots',
    'easy',
    '--seed',
    seed,
    '--out',
    out,
    '--json',
  ]);
  return {
    report: JSON.parse(stdout),
    files: filesIn(out),
    texts: filesIn(out).map((file) => readFileSync(file, 'utf8')),
  };
}

test.each([
  'serve',
  'simulate',
  'selfplay',
  'verify',
  'bot',
  'load',
  'backup',
  'ban',
  'reset-password',
  'close-room',
])('%s has --help', async (command) => {
  expect(await lanternfall([command, '--help'])).toEqual({
    code: 0,
    stdout: expect.stringContaining(`Usage: lanternfall ${command}`),
    stderr: '',
  });
});

test.each([
  [['selfplya'], 'unknown command'],
  [['selfplay', '--gmaes', '1'], 'unknown option'],
  [['selfplay', '--games', '0'], 'whole number'],
  [['selfplay', '--mode', 'che\nss'], 'The modes are'],
  [['selfplay', '--options', '{"level":0}'], 'level'],
  [['selfplay', '--bots', 'exec,hard'], '--exec needs the command'],
  [['selfplay', '--bots', 'easy', '--exec', 'true'], '--exec needs a seat'],
  [['selfplay', '--mode', 'bricks-solo', '--exec', 'true'], 'match-3 modes'],
  [['serve', '--port', 'http'], '--port'],
  [['bot', '--url', 'ftp://127.0.0.1'], 'not an http'],
  [['verify', 'missing.json'], 'cannot be read'],
  [['backup', 'copy.db'], 'no database'],
  [['ban', 'Ann'], 'Set LANTERNFALL_OPERATOR_TOKEN'],
])('%j fails with one line that names the cause', async (args, cause) => {
  const { code, stdout, stderr } = await lanternfall(args, { cwd: newFolder() });
  expect([code, stdout, ...stderr.split('\n')]).toEqual([1, '', expect.stringContaining(cause), '']);
});

test('selfplay writes replays that verify, and the same ones for the same seed', async () => {
  const [first, again, other] = await Promise.all(['a', 'a', 'b'].map(selfplay));
  expect(first.report.wins[0] + first.report.wins[1] + first.report.draws).toBe(3);
  expect(again.texts).toEqual(first.texts);
  expect(new Set([...first.texts, ...other.texts]).size).toBe(6);
  const { code, stdout } = await lanternfall(['verify', '--json', ...first.files]);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { verified: 3, failed: 0 }]);
});

test('verify accepts a re-saved replay, and names what is wrong with each bad one', async () => {
  const [text] = (await selfplay('a')).texts;
  const cwd = newFolder();
  const files = {
    resaved: `\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}\r\n`,
    largest: text.padEnd(MAX_REPLAY_BYTES),
    oversized: text.padEnd(MAX_REPLAY_BYTES + 1),
    short: text.slice(0, 900),
    tampered: JSON.stringify({ ...JSON.parse(text), seed: '0'.repeat(64) }),
    future: JSON.stringify({ ...JSON.parse(text), version: 2 }),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const { code, stdout, stderr } = await lanternfall(['verify', '--json', ...Object.keys(files)], { cwd });
  expect(JSON.parse(stdout).replays.map(({ ok, error }) => ok || error.code)).toEqual([
    true,
    true,
    'too_large',
    'bad_replay',
    'bad_seed',
    'unknown_version',
  ]);
  expect([code, stderr.trim().split('\n').length]).toEqual([1, 4]);
});

test('the built command runs by itself, as npx runs it', () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(execFileSync('dist/server/main.js', ['--version'], { encoding: 'utf8' })).toBe(`${version}\n`);
});
