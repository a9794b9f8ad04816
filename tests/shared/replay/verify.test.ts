import { selfplay } from '../../../shared/bots/selfplay.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { bricksVersus } from '../../../shared/modes/bricks-versus.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { parseReplay } from '../../../shared/replay/format.ts';
import { verifyReplay } from '../../../shared/replay/verify.ts';

const REPLAY = selfplay(duel, duel.options.parse({ turns: 4 }), ['easy', 'easy'], 'sample');
const TEXT = JSON.stringify(REPLAY);
const OTHER = 'f'.repeat(64);

function check(text) {
  const replay = parseReplay(text);
  return replay instanceof Refusal ? replay : verifyReplay(replay);
}

test('a replay verifies, also with its keys in another order', () => {
  const reverse = (_, value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).reverse())
      : value;
  for (const text of [TEXT, JSON.stringify(REPLAY, reverse)])
    expect(check(text).result).toEqual(REPLAY.result);
});

test.each([
  ['another seed', 'bad_seed', (replay) => (replay.seed = OTHER)],
  ['another secret', 'bad_commitment', (replay) => (replay.secret = OTHER)],
  ['another contribution', 'bad_seed', (replay) => (replay.contributions[0] = OTHER)],
  ['an illegal input', 'bad_log', (replay) => (replay.inputs[1].input.to = [9, 9])],
  ['a damaged input', 'bad_log', (replay) => (replay.inputs[1] = null)],
  ['an input from the past', 'bad_log', (replay) => (replay.inputs[1].at = 0)],
  ['its last input missing', 'bad_log', (replay) => replay.inputs.pop()],
  ['an input after its end', 'bad_log', (replay) => replay.inputs.push(replay.inputs.at(-1))],
  ['another score', 'bad_result', (replay) => replay.result.scores[0]++],
  ['another winner', 'bad_result', (replay) => (replay.result.winner = 1 - replay.result.winner)],
  ['other colours', 'bad_log', (replay) => replay.settings.colours--],
  ['more turns', 'bad_log', (replay) => replay.settings.turns++],
  ['a huge board', 'bad_replay', (replay) => (replay.settings.rows = 1e6)],
  ['a third player', 'bad_replay', (replay) => replay.players.push(replay.players[0])],
  ['a later format', 'unknown_version', (replay) => replay.version++],
  ['later rules', 'unknown_version', (replay) => replay.rules++],
  ['an unknown mode', 'unknown_mode', (replay) => (replay.mode = 'chess')],
  ['an unknown generator', 'bad_replay', (replay) => (replay.generator = 'dice')],
])('a replay with %s is refused as %s', (_, code, tamper) => {
  const replay = JSON.parse(TEXT);
  tamper(replay);
  expect(check(JSON.stringify(replay))).toMatchObject({ code });
});

test.each([{ seconds: 301 }, { fireworkTicks: 1 }])(
  'a small brick replay cannot ask for minutes of work with %j',
  (change) => {
    const replay = selfplay(
      bricksVersus,
      bricksVersus.options.parse({ seconds: 5 }),
      ['easy', 'easy'],
      'short',
    );
    const settings = { ...replay.settings, ...change };
    const inputs = [{ at: 1000 * (settings.seconds + 1), event: 'timeout' }];
    expect(check(JSON.stringify({ ...replay, settings, inputs }))).toEqual({
      code: 'bad_replay',
      message: expect.stringContaining(Object.keys(change)[0]),
    });
  },
);

test('a file that is cut short anywhere says so', () => {
  for (let end = 1; end < TEXT.length; end++)
    expect(check(TEXT.slice(0, end)).message).toContain('cut short');
});

test.each([
  ['empty', ' \n'],
  ['not JSON', '<html>'],
  ['not a Lanternfall replay', 'null'],
  ['not a Lanternfall replay', '['.repeat(100_000) + ']'.repeat(100_000)],
])('a file that is %s says so', (cause, text) => {
  expect(check(text).message).toContain(cause);
});
