import { hasMatch } from '../../../shared/match3/detection.ts';
import { hasLegalMove } from '../../../shared/match3/moves.ts';
import { makeBoardText } from '../../../shared/match3/notation.ts';
import { playMove } from '../../../shared/match3/resolution.ts';
import {
  ask,
  boardOf,
  cellsWith,
  DROP,
  firstStep,
  gridOf,
  play,
  quiet,
  RULES,
  seeds,
  stream,
  swap,
  textOf,
  THREE,
} from './helpers.ts';

const tilesOf = (board) => gridOf(board).flat().sort();
const playSeeds = (count, board, move, options) =>
  seeds(count).map((seed) => play(board, move, { seed, ...options }));

test('tiles fall straight down, and new ones fill the top', () => {
  const [step] = play('G B Y/B R P/R O R', swap([1, 1], [2, 1])).steps;
  expect(step.board).toMatch(/^\w \w \w\/G B Y\/B O P$/);
});

test('a move scores the sum of its steps', () => {
  const { steps, score } = play('B R R O Y/G G B R R/Y P G O B', swap([2, 2], [1, 2]));
  expect(steps.slice(0, 2).map((step) => step.score)).toEqual([30, 80]);
  expect(score).toBe(steps.reduce((sum, step) => sum + step.score, 0));
});

test('step 4 of a swap, and no other, brings one wildcard at level 1', () => {
  const moves = playSeeds(60, quiet({ 23: '@', 33: '@' }), DROP, { colours: 4 }).filter(
    ({ steps }) => steps.length > 4,
  );
  expect(moves.length).toBeGreaterThan(10);
  for (const { steps } of moves) {
    const wildcards = steps.map(({ board }) => cellsWith(board, /\*/).length);
    expect(wildcards.slice(0, 4)).toEqual([0, 0, 0, 1]);
    expect(Math.max(...wildcards)).toBe(1);
  }
});

test('a cascade stops after 64 steps, and the board is shuffled', () => {
  const mostlyRed = { ...RULES, palette: [...Array(60).fill(0), 1, 2, 3] };
  const moves = seeds(10).map((seed) => {
    const board = boardOf(textOf(Array(12).fill(Array(12).fill('@'))));
    const { steps, shuffled } = playMove(board, DROP, mostlyRed, stream(seed));
    expect([hasMatch(board), hasLegalMove(board, 'swap')]).toEqual([false, true]);
    return { length: steps.length, shuffled };
  });
  expect(Math.max(...moves.map(({ length }) => length))).toBe(64);
  expect(moves).toContainEqual({ length: 64, shuffled: true });
});

describe('a bomb', () => {
  test('counts down once a move, after the last step', () => {
    const { steps, board, exploded } = play(quiet({ ...THREE, 60: 'R!5', 66: 'R!2' }), DROP);
    expect(steps.at(-1).board).toMatch(/R!5.*R!2/);
    expect(tilesOf(board).filter((tile) => tile.includes('!'))).toEqual(['R!1', 'R!4']);
    expect(exploded).toBe(false);
  });

  test('explodes at 0, and then nothing is shuffled', () => {
    const moves = playSeeds(10, 'R R G/G B R/B Y P!1', swap([1, 2], [0, 2]));
    expect(moves.some(({ board }) => ask({ board }).legalMoves.length === 0)).toBe(true);
    for (const outcome of moves) {
      expect(outcome).toMatchObject({
        exploded: true,
        shuffled: false,
        board: expect.stringContaining('P!0'),
      });
    }
  });

  test('is defused when it is removed', () => {
    expect(firstStep({ ...THREE, 31: 'R!1' }).collected).toEqual({ R: 3 });
    expect(play(quiet({ ...THREE, 31: 'R!1' }), DROP).exploded).toBe(false);
  });

  test('does not count the move that brought it', () => {
    const tiles = playSeeds(60, quiet({ 23: '@', 33: '@' }), DROP, { level: 31 }).flatMap(({ board }) =>
      tilesOf(board),
    );
    const counters = tiles.filter((tile) => tile.includes('!')).map((tile) => tile.slice(1));
    expect(new Set(counters)).toEqual(new Set(['!8']));
  });

  test.each([
    [3, false, 'R!1'],
    [4, true, 'R!0'],
  ])(
    'does not explode if the same move meets the goal: with a goal of %i, exploded is %s',
    (goal, exploded, bomb) => {
      const board = boardOf(quiet({ ...THREE, 66: 'R!1' }));
      const outcome = playMove(board, DROP, RULES, stream(), ([step]) => step.collected[0] >= goal);
      expect(outcome.exploded).toBe(exploded);
      expect(makeBoardText(board)).toContain(bomb);
    },
  );
});

test('a winning move leaves a dead board as it is', () => {
  const shuffles = (won) =>
    seeds(10).filter(
      (seed) =>
        playMove(boardOf('R R G/G B R/B Y P'), swap([1, 2], [0, 2]), RULES, stream(seed), () => won).shuffled,
    );
  expect(shuffles(false)).not.toEqual([]);
  expect(shuffles(true)).toEqual([]);
});

test('a move shuffles exactly when it leaves no legal move', () => {
  const moves = playSeeds(40, 'R R G P/G B R Y/B Y P G/R G B Y', swap([1, 2], [0, 2]));
  expect(new Set(moves.map(({ shuffled }) => shuffled))).toEqual(new Set([true, false]));
  for (const { steps, shuffled, board } of moves) {
    expect(shuffled).toBe(ask({ board: steps.at(-1).board }).legalMoves.length === 0);
    expect(tilesOf(board)).toEqual(tilesOf(steps.at(-1).board));
    expect(ask({ board }).legalMoves).not.toEqual([]);
  }
});
