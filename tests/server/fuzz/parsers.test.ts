import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { ProgramPlayer } from '../../../server/cli/bots/program-player.ts';
import { wholeNumber } from '../../../server/cli/flags.ts';
import { readGame, readSkill, readUrl } from '../../../server/cli/game-flags.ts';
import { singleProcess } from '../../../server/cluster/node.ts';
import { Callers } from '../../../server/platform/callers.ts';
import { readSettings, VARIABLES } from '../../../server/platform/settings.ts';
import { makeLayout, parseLayout } from '../../../shared/bricks/layout.ts';
import { Match } from '../../../shared/game/match.ts';
import { parse, Refusal } from '../../../shared/game/refusal.ts';
import { makeBoardText, parseBoard, unpackBoard } from '../../../shared/match3/notation.ts';
import { legalSwaps } from '../../../shared/match3/swaps.ts';
import { findMode, MODES } from '../../../shared/modes/registry.ts';
import { parseReplay, setupOf } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';
import { answerLine } from '../../../shared/simulate/answer.ts';
import { orderSchema, parseSettings } from '../../../shared/tournaments/schemas.ts';
import { Evening } from '../../shared/tournaments/evening.ts';
import { damaged, fuzz, mutated, oddText } from '../../support/fuzz.ts';

const BOARD = 'R G- B| Y# / Px O~2 R!5 @ / * G B Y';
const LAYOUT = ['1.....9.....', '..2..##..2..'];
const REPLAYS = 'tests/fixtures/format-1/replays';

const asJson = (sample) =>
  fc.oneof(
    damaged(JSON.stringify(sample)),
    mutated(sample).map((data) => JSON.stringify(data) ?? ''),
  );

/** A command's parser fails with an error of its own. A TypeError or the like is a crash. */
function readOrExplain(read) {
  try {
    return read();
  } catch (error) {
    expect(error.name).toMatch(/^(InvalidArgument)?Error$/);
    return error;
  }
}

test('a board that is accepted is written back as the same board', () =>
  fuzz(300, fc.oneof(damaged(BOARD), oddText), (text) => {
    const board = parseBoard(text);
    if (!(board instanceof Refusal)) expect(parseBoard(makeBoardText(board))).toEqual(board);
  }));

test('a layout that is accepted is written back as the same layout', () =>
  fuzz(
    300,
    fc.array(fc.oneof(fc.constantFrom(...LAYOUT), damaged(LAYOUT[1])), { maxLength: 30 }),
    (lines) => {
      const bricks = parseLayout(lines);
      if (!(bricks instanceof Refusal))
        expect(makeLayout(bricks, lines.length)).toEqual(lines.map((line) => line.trim()));
    },
  ));

test.each([
  { board: 'R R G- / B Y R / Y P @', move: { from: [1, 2], to: [0, 2] }, level: 40, colours: 5, seed: 'a' },
  { board: 'R R G / B Y R / Y P O', rules: 'shift', move: { axis: 'column', index: 2, offset: 2 } },
  {
    game: 'bricks',
    layout: LAYOUT,
    ball: { x: 390, y: 300, vx: 30, vy: -480 },
    paddle: 300,
    inputs: [1, 700, 9],
  },
])('simulate answers a line like %j with one line of JSON', (request) => {
  expect(JSON.parse(answerLine(JSON.stringify(request))).error).toBeUndefined();
  // JSON writes a number that is not finite as null.
  return fuzz(250, asJson(request), (line) => expect(answerLine(line)).toMatch(/^{(?!.*":null).*}$/s));
});

test.each(readdirSync(REPLAYS))('a changed %s is refused, or still has its result', (name) => {
  const replay = JSON.parse(readFileSync(`${REPLAYS}/${name}`, 'utf8'));
  const changed = fc.oneof(
    asJson(replay),
    ...['settings', 'inputs'].map((key) =>
      mutated(replay[key]).map((part) => JSON.stringify({ ...replay, [key]: part })),
    ),
  );
  return fuzz(40, changed, (text) => {
    const parsed = parseReplay(text);
    const match = parsed instanceof Refusal ? parsed : verifyReplay(parsed);
    if (!(match instanceof Refusal)) expect(match.result).toEqual(replay.result);
  });
});

test.each(readdirSync(REPLAYS))('an entry that %s refuses leaves the match as it was', (name) => {
  const replay = parseReplay(readFileSync(`${REPLAYS}/${name}`, 'utf8'));
  const entry = replay.inputs.find(({ input }) => input);
  let match = new Match(setupOf(replay));
  return fuzz(60, mutated(entry.input), (input) => {
    const before = JSON.stringify(match.view());
    if (match.apply({ ...entry, input }))
      expect([match.seq, JSON.stringify(match.view())]).toEqual([0, before]);
    else match = new Match(match.setup);
  });
});

test.each(MODES.map(({ id }) => id))('whatever options %s accepts, a match starts from them', (id) => {
  const mode = findMode(id);
  const options = fc.dictionary(fc.constantFrom(...Object.keys(mode.options.in.shape), 'extra'), mutated(1), {
    maxKeys: 2,
  });
  return fuzz(40, options, (given) => {
    const settings = parse(mode.options, given);
    if (settings instanceof Refusal) return;
    expect(new Match({ mode, settings, seats: mode.seats.min, seed: 'a'.repeat(64) }).result).toBeUndefined();
  });
});

test('a bad setting is named, and a secret in it is not repeated', () => {
  const value = fc.oneof(oddText, damaged('postgres://ann:hunter2@db:5432/games'), damaged('2567'));
  return fuzz(300, fc.tuple(fc.constantFrom(...Object.values(VARIABLES)), value), ([variable, text]) => {
    const read = readOrExplain(() => readSettings({}, { [variable]: text }));
    if (read instanceof Error) expect(read.message).toMatch(new RegExp(`^${variable}: (?!.*hunter2).*$`));
  });
});

test.each([
  ['--url', 'wss://games.example:1/sub', readUrl],
  ['a skill', 'hard', readSkill],
  ['a whole number', '12', wholeNumber(1)],
  ['--options', '{"level":3}', (options) => readGame({ mode: 'campaign', options })],
  ['--mode', 'campaign', (mode) => readGame({ mode, options: '{}' })],
])('%s that is like %s is either parsed or refused with a reason', (_, good, read) => {
  expect(read(good)).toBeDefined();
  const texts = fc.oneof(oddText, asJson({ level: 3 }), damaged(good));
  return fuzz(200, texts, (text) => readOrExplain(() => read(text)));
});

test('any forwarding header counts as some address', () =>
  fuzz(
    300,
    fc.oneof(damaged('[2001:db8::1%eth0]:80'), damaged('::ffff:192.0.2.1'), damaged('192.0.2.1')),
    (text) => {
      const request = { socket: { remoteAddress: '127.0.0.1' }, headers: { 'x-forwarded-for': text } };
      expect(new Callers({ trustedProxies: 1 }, singleProcess().newLimiter).addressOf(request)).toMatch(
        /^([\d.]+|[\da-f:]+\/64)$/,
      );
    },
  ));

test("a program's line is either a move that the match accepts or a fault that is reported in one line", async () => {
  const mode = findMode('campaign');
  const setup = { mode, settings: parse(mode.options, {}), seats: 1, seed: 'a'.repeat(64) };
  const position = { ...setup, seat: 0, view: new Match(setup).view(), at: 0 };
  const move = legalSwaps(unpackBoard(position.view.seats[0].board))[0];
  // Random damage almost never leaves a move legal, so some lines are just a swap near a legal one.
  const near = (cell) => fc.tuple(...cell.map((at) => fc.integer({ min: at - 1, max: at + 1 })));
  const nearby = near(move.to).map((to) => JSON.stringify({ ...move, to }));
  let taken = 0;
  await fuzz(300, fc.oneof(asJson(move), asJson(move), nearby), async (line) => {
    const player = new ProgramPlayer('', 1000);
    player.program = { ask: async () => line, stop: () => undefined };
    const input = await player.choose(position);
    if (input instanceof Refusal) expect(input.message).not.toMatch(/\p{Cc}/u);
    else {
      expect(new Match(setup).apply({ at: 0, seat: 0, input })).toBeUndefined();
      taken++;
    }
  });
  expect(taken).toBeGreaterThan(3);
});

test('a tournament has standings after any settings and commands that it accepts', () => {
  const settings = {
    name: 'Cup',
    format: 'swiss',
    mode: 'duel',
    options: { turns: 2 },
    rounds: 2,
    maxPlayers: 8,
    bestOf: 3,
  };
  const orders = [
    { action: 'addBots', skill: 'easy', count: 2 },
    { action: 'remove', id: 'p1' },
    { action: 'start', round: 2 },
    { action: 'pause', on: true },
    { action: 'correct', round: 1, board: 0, outcome: 'neither', note: 'Why' },
  ];
  const order = fc.constantFrom(...orders).chain(mutated);
  return fuzz(100, fc.tuple(mutated(settings), fc.array(order), fc.boolean()), ([asked, given, begun]) => {
    const evening = new Evening(4, parseSettings(asked) instanceof Refusal ? settings : asked);
    if (begun && evening.pair()) evening.play(0, 0, 0);
    for (const data of given) {
      const parsed = parse(orderSchema, data);
      if (!(parsed instanceof Refusal)) evening.order('host', parsed);
    }
    for (const { points } of evening.standings) expect(points).toBeGreaterThanOrEqual(0);
  });
});
