import * as fc from 'fast-check';
import { Refusal } from '../../../shared/game/refusal.ts';
import { cloneBoard } from '../../../shared/match3/board.ts';
import { hasMatch } from '../../../shared/match3/detection.ts';
import { packSteps, unpackSteps } from '../../../shared/match3/move-steps.ts';
import { applyMove, legalMoves } from '../../../shared/match3/moves.ts';
import { makeBoardText } from '../../../shared/match3/notation.ts';
import { playMove } from '../../../shared/match3/resolution.ts';
import { evenPalette } from '../../../shared/match3/rules.ts';
import { previewShift } from '../../../shared/match3/shifts.ts';
import { applyStep } from '../../../shared/match3/steps.ts';
import { boardOf, gridOf, matches, stream, textOf } from './helpers.ts';
import { everyShift, everySwap, slowMatches, slowShifts, slowSwaps } from './reference.ts';

const RICH = [
  'C',
  'C',
  'C',
  'C',
  'C',
  'C',
  'C',
  'C-',
  'C|',
  'C#',
  'Cx',
  'C~2',
  'C~1',
  'C!1',
  'C!5',
  '*',
  '*',
  '*',
  '@',
];
const size = fc.integer({ min: 3, max: 12 });
const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 1, numRuns });

/** Tiles come from a seeded stream, because fast-check is slow to generate them one by one. */
function drawGrid({ rows, columns, colours, moves, seed }, settled) {
  const random = stream(seed);
  const draw = () =>
    (moves === 'swap' ? random.pick(RICH) : 'C').replace('C', 'RGBYPO'[random.below(colours)]);
  const grid = Array.from({ length: rows }, () => Array.from({ length: columns }, draw));
  for (let found; settled && (found = matches(textOf(grid))).length > 0;) {
    for (const [row, column] of found.map(({ cells }) => random.pick(cells))) grid[row][column] = draw();
  }
  return grid;
}

const games = fc
  .record({
    rows: size,
    columns: size,
    colours: fc.integer({ min: 4, max: 6 }),
    moves: fc.constantFrom('swap', 'swap', 'shift'),
    level: fc.constantFrom(1, 40),
    seed: fc.nat(),
  })
  .map((game) => ({
    grid: drawGrid(game, true),
    rules: { moves: game.moves, level: game.level, palette: evenPalette(game.colours) },
    seed: game.seed,
  }));

function playAny({ grid, rules, seed }) {
  const board = boardOf(textOf(grid));
  const random = stream(seed);
  const legal = legalMoves(board, rules.moves);
  fc.pre(legal.length > 0);
  return { before: cloneBoard(board), outcome: playMove(board, random.pick(legal), rules, random), board };
}

test('the detector finds the same cells, shapes and order as brute force', async () => {
  const colours = fc.integer({ min: 1, max: 5 });
  await check(200, fc.record({ rows: size, columns: size, colours, seed: fc.nat() }), (layout) => {
    const grid = drawGrid({ ...layout, moves: 'swap' }, false);
    const expected = slowMatches(grid);
    expect(matches(textOf(grid))).toEqual(expected);
    expect(hasMatch(boardOf(textOf(grid)))).toBe(expected.length > 0);
  });
});

test('the legal moves are those that brute force finds', async () => {
  await check(60, games, ({ grid, rules }) => {
    const expected = rules.moves === 'swap' ? slowSwaps(grid) : slowShifts(grid);
    expect(legalMoves(boardOf(textOf(grid)), rules.moves)).toEqual(expected);
  });
});

test('a move ends on a full, settled board, which is playable unless a bomb exploded', async () => {
  await check(150, games, (game) => {
    const { outcome, board } = playAny(game);
    const text = makeBoardText(board);
    expect(boardOf(text)).toEqual(board);
    expect(slowMatches(gridOf(text))).toEqual([]);
    expect(outcome.exploded).toBe(text.includes('!0'));
    if (!outcome.exploded) expect(legalMoves(board, game.rules.moves)).not.toEqual([]);
  });
});

test('a refused move, a preview and a listing change nothing and draw no number', async () => {
  await check(40, games, ({ grid, rules, seed }) => {
    const board = boardOf(textOf(grid));
    const random = stream(seed);
    const legal = new Set(legalMoves(board, rules.moves).map((move) => JSON.stringify(move)));
    const every = rules.moves === 'swap' ? everySwap(grid) : everyShift(grid);
    const illegal = every.filter((move) => !legal.has(JSON.stringify(move)));
    expect(illegal.filter((move) => !(playMove(board, move, rules, random) instanceof Refusal))).toEqual([]);
    for (const move of everyShift(grid)) previewShift(board, move);
    expect(board).toEqual(boardOf(textOf(grid)));
    expect(random).toEqual(stream(seed));
  });
});

test('the same seed gives the same result', async () => {
  await check(30, games, (game) => {
    expect(playAny(game)).toEqual(playAny(game));
  });
});

test('move steps read back as they were written, and rebuild the board', async () => {
  await check(100, games, (game) => {
    const { before: shown, outcome, board } = playAny(game);
    const moveSteps = unpackSteps(packSteps(outcome));
    expect([moveSteps.move, moveSteps.shuffled]).toEqual([outcome.move, outcome.shuffled]);
    expect(outcome.steps).toMatchObject(moveSteps.steps);

    applyMove(shown, moveSteps.move);
    for (const step of moveSteps.steps) applyStep(shown, step);
    const [rebuilt, actual] = [shown, board].map((each) => makeBoardText(each).replace(/!\d+/g, '!'));
    if (!moveSteps.shuffled) expect(rebuilt).toBe(actual);
  });
});
