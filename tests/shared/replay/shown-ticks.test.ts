import { selfplay } from '../../../shared/bots/selfplay.ts';
import { Match } from '../../../shared/game/match.ts';
import { bricksVersus } from '../../../shared/modes/bricks-versus.ts';
import { FairnessCheck } from '../../../shared/replay/fairness-check.ts';
import { setupOf } from '../../../shared/replay/format.ts';

const settings = bricksVersus.options.parse({ seconds: 5 });
const replay = selfplay(bricksVersus, settings, ['medium', 'hard'], 'sightings');
const moves = [0, 1].map((seat) =>
  replay.inputs.flatMap((entry) => (entry.seat === seat ? entry.input : [])).join(''),
);

const otherThan = (move) => (move === '[' ? ']' : '[');

/** The view at a tick, in a game where seat 0's moves differ from the replay's after `truthUntil`. */
function viewAt(tick, truthUntil = tick) {
  const match = new Match(setupOf(replay));
  for (let index = 0; index < tick; index++) {
    match.apply({
      at: 5000,
      seat: 0,
      input: index < truthUntil ? moves[0][index] : otherThan(moves[0][index]),
    });
    match.apply({ at: 5000, seat: 1, input: moves[1][index] });
  }
  return match.view();
}

/** Shows a player each list of views on a separate connection, then the final view, and returns any failure code. */
function verdictAfter(...connections) {
  const fairnessCheck = new FairnessCheck(bricksVersus, JSON.stringify(settings));
  connections.forEach((views, connection) => {
    for (const view of views) fairnessCheck.see(0, view, undefined, { seat: 0, connection });
  });
  fairnessCheck.see(0, viewAt(300), replay.result, { seat: 0, connection: connections.length - 1 });
  return fairnessCheck.check(replay, new Map())?.code;
}

test('ticks from the middle of an entry are compared with the replay', () => {
  expect(verdictAfter([viewAt(0), viewAt(101), viewAt(103), viewAt(290)])).toBeUndefined();
  expect(verdictAfter([viewAt(101), viewAt(103, 102), viewAt(200)])).toBe('not_as_shown');
  expect(verdictAfter([viewAt(290, 289)])).toBe('not_as_shown');
});

test('a short rewind across a lost connection is allowed', () => {
  expect(verdictAfter([viewAt(100), viewAt(139, 100)], [viewAt(100), viewAt(139)])).toBeUndefined();
});

test('a short rewind is also allowed for a player who returns after play has continued', () => {
  expect(verdictAfter([viewAt(100), viewAt(130, 100)], [viewAt(250)])).toBeUndefined();
});

test('a longer rewind is caught, whether or not the same ticks are played again', () => {
  expect(verdictAfter([viewAt(140)], [viewAt(100)])).toBe('not_as_shown');
  expect(verdictAfter([viewAt(101, 100), viewAt(140, 100)], [viewAt(250)])).toBe('not_as_shown');
});

test('a rewind on an unbroken connection is caught', () => {
  expect(verdictAfter([viewAt(110), viewAt(109)])).toBe('not_as_shown');
});

test('a spectator sees only what is stored, so no rewind is allowed', () => {
  const fairnessCheck = new FairnessCheck(bricksVersus, JSON.stringify(settings));
  fairnessCheck.see(0, viewAt(103, 102), undefined);
  expect(fairnessCheck.check(replay, new Map()).code).toBe('not_as_shown');
});
