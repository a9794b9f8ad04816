import * as fc from 'fast-check';
import { selfplay } from '../../../shared/bots/selfplay.ts';
import { Random } from '../../../shared/game/random.ts';
import { unpackBoard } from '../../../shared/match3/notation.ts';
import { playMove } from '../../../shared/match3/resolution.ts';
import { legalSwaps } from '../../../shared/match3/swaps.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { swapRules } from '../../../shared/modes/swap-board.ts';
import { setupOf } from '../../../shared/replay/format.ts';
import { biggestMisses, courseOf } from '../../../shared/review/course.ts';
import { judgeMove } from '../../../shared/review/judgement.ts';
import { FOUR, quietBoard, sitAt, SWAP } from '../modes/sitting.ts';

const settings = duel.options.parse({ level: 31, turns: 8 });
const reversed = ({ from, to }) => ({ from: to, to: from });
const courseOfGame = (name) => {
  const replay = selfplay(duel, settings, ['easy', 'easy'], name);
  return courseOf(setupOf(replay), replay.inputs);
};
const positions = fc.tuple(fc.string(), fc.nat()).map(([name, point]) => {
  const moments = courseOfGame(name).filter(({ move }) => move);
  return moments[point % moments.length];
});
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 10, endOnFailure: true });

/** Plays the move in a duel of this seed, and judges it on what was shown before. */
function playAndJudge(board, move, seed = 'test') {
  const sitting = sitAt(duel, { options: { level: 31 }, seed });
  const { turn } = sitting.state;
  sitting.lay(turn, board);
  const before = sitting.view();
  expect(sitting.play(turn, { ...move, n: 0 })).toBeUndefined();
  return { judgement: judgeMove(before, sitting.settings, move), scored: sitting.view().seats[turn].score };
}

/** A line of three in the bottom row, besides whatever else is on the board. */
const LOW_THREE = { '7,0': 'R', '7,1': 'R', '6,2': 'R' };
const LOW_SWAP = { from: [6, 2], to: [7, 2] };

test('a position is judged the same under any seed, however lucky the move turns out', async () => {
  let luckDiffered = 0;
  await check(positions, fc.string(), ({ view, move }, seed) => {
    const [first, ...others] = [1, 2, 3].map((n) => playAndJudge(unpackBoard(view.board), move, seed + n));
    for (const { judgement } of others) expect(judgement).toEqual(first.judgement);
    if (others.some(({ scored }) => scored !== first.scored)) luckDiffered++;
  });
  expect(luckDiffered).toBeGreaterThan(1);
});

test('a move has the same forecast whether or not it was played', async () => {
  let compared = 0;
  await check(positions, ({ view, move }) => {
    const { better } = judgeMove(view, settings, move);
    if (!better) return;
    compared++;
    expect(judgeMove(view, settings, better.move)).toEqual({ played: better, better: undefined, missed: 0 });
  });
  expect(compared).toBeGreaterThan(3);
});

test('a forecast is what the move scores on average under real seeds', async () => {
  await check(positions, ({ view, move }) => {
    const { points, doubt, risk } = judgeMove(view, settings, move).played;
    fc.pre(risk === 0);
    const random = new Random('real', 'refills');
    let total = 0;
    for (let game = 0; game < 1000; game++)
      total += playMove(unpackBoard(view.board), move, swapRules(settings), random).score;
    expect(Math.abs(total / 1000 - points)).toBeLessThan(5 * doubt);
  });
});

test('three in a line misses the four that earns an extra move', () => {
  const { played, better, missed } = playAndJudge(quietBoard({ ...FOUR, ...LOW_THREE }), LOW_SWAP).judgement;
  expect(played).toMatchObject({ move: LOW_SWAP, matches: [3], extraMove: false, risk: 0 });
  expect(better).toMatchObject({ move: reversed(SWAP), matches: [4], extraMove: true });
  expect(missed).toBeCloseTo(better.points + 150 - played.points);
});

test('an extra move cannot earn another', () => {
  const sitting = sitAt(duel);
  sitting.lay(0, quietBoard(FOUR));
  const { played } = judgeMove({ ...sitting.view(), extra: true }, sitting.settings, SWAP);
  expect(played).toMatchObject({ extraMove: false, worth: played.points });
});

test('defusing a bomb on its last move beats any score', () => {
  const board = quietBoard({ ...FOUR, ...LOW_THREE, '7,0': 'R!1' });
  const { played, better } = playAndJudge(board, SWAP).judgement;
  expect(played.risk).toBeGreaterThan(0.9);
  expect(better).toMatchObject({ move: LOW_SWAP, risk: 0 });
});

test('the direction of a swap counts for two lanterns, and for no plain move', () => {
  const inward = { from: [0, 3], to: [1, 3] };
  const board = quietBoard({ '0,3': 'R#', '1,3': 'R#' });
  expect(playAndJudge(board, reversed(inward)).judgement.better.move).toEqual(inward);
  expect(playAndJudge(board, inward).judgement.better).toBeUndefined();

  const plain = quietBoard(FOUR);
  const worths = (swap) => playAndJudge(plain, swap).judgement.played.worth;
  for (const swap of legalSwaps(plain)) expect(worths(reversed(swap))).toBe(worths(swap));
});

test('a missed turn and the end of the game are moments with no move', () => {
  const replay = selfplay(duel, settings, ['easy', 'easy'], 'late');
  const course = courseOf(setupOf(replay), [{ at: 20_000, event: 'timeout' }]);
  expect(course.map(({ at, move }) => [at, move])).toEqual([
    [0, undefined],
    [20_000, undefined],
  ]);
});

test('each player gets their own three biggest misses, biggest first', () => {
  const course = [0, 1, 0, 0, 1, 0, 0, 1].map((turn) => ({ view: { turn, seats: [{}, {}] } }));
  const judgements = [10, 0, 40, 30, 5, 20, undefined, 0].map((missed) =>
    missed === undefined ? missed : { missed },
  );
  expect(biggestMisses(course, judgements)).toEqual([[2, 3, 5], [4]]);
});
