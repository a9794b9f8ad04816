import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createPlatform } from '../../libraries/client.ts';
import { useFolders } from '../support/folders.ts';
import { ENGINE_OUTPUT, MANUAL, runNode, writeExamples } from '../support/libraries.ts';
import { useServer } from '../support/server.ts';

const { server } = useServer({}, { countdownMs: 500 });
const newFolder = useFolders();
let project;
beforeAll(() => (project = writeExamples(newFolder())));

/** Runs a module in the project, and parses the JSON that it prints. */
async function evaluate(code) {
  return JSON.parse(await runNode(project, '--input-type=module', '--eval', code));
}

test('the engine example prints what the manual says', async () => {
  expect(await runNode(project, 'engine.mts')).toBe(ENGINE_OUTPUT);
});

test("the client example plays a duel against the server's bot, and verifies it", async () => {
  const lines = (await runNode(project, 'bot.mts', server.url, '1')).trim().split('\n');
  const last = lines.pop();
  const replay = JSON.parse(await createPlatform(server.url).api.replayText(last.split(' ')[1]));

  expect(last).toBe(`Match ${replay.id} ended ${replay.result.scores.join(' to ')}, and is verified.`);
  expect(replay.result.reason).toBe('score');
  expect(replay.players[0]).toEqual({ name: 'Lookahead', bot: true });
  const moves = replay.inputs.filter(({ seat }) => seat === 0).map(({ input }) => input);
  expect(moves).not.toEqual([]);
  expect(lines).toEqual(moves.map(({ from, to }) => `Played ${JSON.stringify({ from, to })}`));
});

test('the examples pass a strict type check against the built declarations', async () => {
  // If the declarations failed to resolve, every type would be `any` and these lines would be accepted.
  const mistakes = `
    import { createPlatform } from 'lanternfall/client';
    import { duel } from 'lanternfall/engine';
    // @ts-expect-error
    createPlatform('').api.createTable({ mode: 'duel', bots: ['unbeatable'] });
    // @ts-expect-error
    duel.options.parse({}).turns.toUpperCase();`;
  writeFileSync(join(project, 'mistakes.mts'), mistakes);
  const flags = '--noEmit --strict --module nodenext --types node --skipLibCheck'.split(' ');
  const files = ['engine.mts', 'bot.mts', 'mistakes.mts'];
  expect(await runNode(project, resolve('node_modules/.bin/tsc'), ...flags, ...files)).toBe('');
});

test('the engine loads no Colyseus or Node module, only zod and the hashes and ciphers', async () => {
  const loaded = await evaluate(`
    import { registerHooks } from 'node:module';
    const urls = [];
    registerHooks({ load: (url, context, next) => (urls.push(url), next(url, context)) });
    await import('lanternfall/engine');
    console.log(JSON.stringify(urls));`);
  const packages = loaded
    .filter((url) => !url.includes('/dist/lib/'))
    .map((url) => /.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(url)?.[1] ?? url);
  expect(new Set(packages)).toEqual(new Set(['@noble/ciphers', '@noble/hashes', 'zod']));
});

test("the libraries export what the manual's tables list, and share one Refusal", async () => {
  const { names, shared } = await evaluate(`
    import * as engine from 'lanternfall/engine';
    import * as client from 'lanternfall/client';
    const names = [engine, client].map(Object.keys);
    console.log(JSON.stringify({ names, shared: engine.findMode('chess') instanceof client.Refusal }));`);
  const [, ...tables] = MANUAL.split(/^From `lanternfall.*/m);
  const firstColumn = (table) => table.match(/^\|[^|]*/gm).join();
  const listed = tables.map((table) => firstColumn(table).match(/(?<=`)\w+/g));
  expect(listed.map((list) => list.toSorted())).toEqual(names);
  expect(shared).toBe(true);
});

test.each(['http://127.0.0.1/games', 'http://127.0.0.1/games/'])(
  'a platform keeps the sub-path of %s',
  (address) => {
    expect(createPlatform(address).api.replayUrl('a').href).toBe(
      'http://127.0.0.1/games/api/matches/a/replay',
    );
  },
);
