import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings, VARIABLES } from '../../../server/platform/settings.ts';
import { useFolders } from '../../support/folders.ts';
import { lanternfall } from '../../support/process.ts';

const newFolder = useFolders();
const [section] = /^## Settings.*?^## /ms.exec(readFileSync('docs/hosting.md', 'utf8'));
const rows = [...section.matchAll(/^\| `[A-Z_]+` .*/gm)].map(([row]) =>
  row
    .split('|')
    .slice(1, 4)
    .map((cell) => cell.trim().replaceAll('`', '')),
);

test('the table in the docs has every setting, with its default', () => {
  const defaults = readSettings({}, {});
  expect(Object.fromEntries(rows.map(([variable, , byDefault]) => [variable, byDefault]))).toEqual(
    Object.fromEntries(
      Object.entries(VARIABLES).map(([name, variable]) => [variable, `${defaults[name] ?? 'none'}`]),
    ),
  );
});

test('the table in the docs has every flag of `serve`, and no secret is a flag', async () => {
  const flags = (await lanternfall(['serve', '--help'])).stdout.match(/(?<=^ {2})--[\w-]+/gm);
  expect(
    rows
      .map(([, flag]) => flag)
      .filter(Boolean)
      .sort(),
  ).toEqual(flags.toSorted());
  expect(flags.join()).not.toMatch(/token|database|redis/);
});

test('a flag wins over the environment, and the error for a bad value says where it came from', () => {
  expect(readSettings({ maxRooms: '5' }, { LANTERNFALL_MAX_ROOMS: '6' }).maxRooms).toBe(5);
  expect(() => readSettings({ maxRooms: '0' }, {})).toThrow(/^--max-rooms: /);
  expect(() => readSettings({}, { DATABASE_URL: 'mysql://ann:hunter2@db/games' })).toThrow(
    /^DATABASE_URL: (?!.*hunter2)/,
  );
});

test.each(['short', 'sixteen or more, naïvely'])(
  'the operator token %j is refused, and not repeated',
  (token) => {
    expect(() => readSettings({}, { LANTERNFALL_OPERATOR_TOKEN: token })).toThrow(
      new RegExp(`^LANTERNFALL_OPERATOR_TOKEN: Expected 16 or more (?!.*${token})`),
    );
  },
);

test('a .env file is read whatever its line ends, blank lines and indents', async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, '.env'), '\ufeffPORT=1\r  # A note\r\n \t\n  LANTERNFALL_DATA = my data \n');
  expect((await lanternfall(['backup', 'copy.db'], { cwd })).stderr).toContain('at my data/');
});
