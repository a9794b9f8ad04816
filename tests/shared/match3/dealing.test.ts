import { dealBoard, drawRefill, shuffleIfDead } from '../../../shared/match3/dealing.ts';
import { makeBoardText, makeTileText } from '../../../shared/match3/notation.ts';
import { evenPalette } from '../../../shared/match3/rules.ts';
import { clash, clashRules } from '../../../shared/modes/clash.ts';
import { ask, boardOf, gridOf, quiet, RULES, seeds, stream } from './helpers.ts';

/** Counts how often each tile is dealt when the random roll takes each of its values once. */
function everyRefill(rules) {
  const counts = {};
  for (let roll = 0, rolls = 1; roll < rolls; roll++) {
    const below = (bound) => {
      rolls = bound;
      return roll;
    };
    const tile = makeTileText(drawRefill({ ...RULES, ...rules }, { below }));
    counts[tile] = (counts[tile] ?? 0) + 1;
  }
  return counts;
}

function percentages(rules, groupOf) {
  const counts = Object.entries(everyRefill(rules));
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const groups = {};
  for (const [tile, count] of counts) groups[groupOf(tile)] = (groups[groupOf(tile)] ?? 0) + count;
  return Object.fromEntries(Object.entries(groups).map(([group, count]) => [group, (100 * count) / total]));
}

const kindOf = (tile) => tile.replace(/[A-Z]/, '') || 'plain';

test.each([
  [1, 10, { plain: 100 }],
  [11, 15, { plain: 98, x: 2 }],
  [16, 20, { plain: 96.5, x: 2, '~2': 1.5 }],
  [21, 30, { plain: 95.5, x: 2, '~2': 1.5, '*': 1 }],
  [31, 99, { plain: 95, x: 2, '~2': 1.5, '*': 1, '!8': 0.5 }],
])('from level %i to %i, refills come in these percentages: %j', (first, last, chances) => {
  for (const level of [first, last]) expect(percentages({ level }, kindOf)).toEqual(chances);
});

test('refills in a shift game are plain at every level', () => {
  expect(
    percentages({ ...RULES, spawns: undefined, ...clashRules(clash.options.parse({})), level: 99 }, kindOf),
  ).toEqual({ plain: 100 });
});

test("refills share the game's colours evenly", () => {
  const shares = percentages({ level: 20, palette: evenPalette(4) }, (tile) => tile[0]);
  expect(shares).toEqual({ R: 25, G: 25, B: 25, Y: 25 });
});

test.each([
  [3, 3, 6, 'swap'],
  [3, 12, 5, 'swap'],
  [12, 12, 4, 'swap'],
  [3, 3, 6, 'shift'],
  [8, 6, 4, 'shift'],
])('a %i×%i deal of %i colours is plain, settled and has a legal %s', (rows, columns, colours, moves) => {
  for (const seed of seeds(10)) {
    const rules = { moves, level: 40, palette: evenPalette(colours) };
    const board = makeBoardText(dealBoard(rows, columns, rules, stream(seed)));
    expect(board).toMatch(new RegExp(`^[${'RGBYPO'.slice(0, colours)} /]+$`));
    expect(gridOf(board).map((row) => row.length)).toEqual(Array(rows).fill(columns));
    expect(ask({ board, rules: moves }).legalMoves).not.toEqual([]);
  }
});

describe('a dead board', () => {
  function revive(text) {
    const board = boardOf(text);
    expect(shuffleIfDead(board, RULES, stream())).toBe(true);
    expect(ask({ board: makeBoardText(board) }).legalMoves).not.toEqual([]);
    return makeBoardText(board);
  }

  test('is shuffled into a playable one with the same tiles', () => {
    const dead = quiet({ '00': 'R!3', 33: 'R~2', 66: 'R#' });
    expect(gridOf(revive(dead)).flat().sort()).toEqual(gridOf(dead).flat().sort());
  });

  test('is dealt afresh when no order of its tiles can be played', () => {
    expect(revive('R~2 G~2 B~2/G~2 B~2 R~2/B~2 R~2 G~2')).not.toContain('~');
  });
});
