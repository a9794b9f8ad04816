import { tellMove } from '../../client/games/narration.ts';
import { Random } from '../../shared/game/random.ts';
import { parseBoard } from '../../shared/match3/notation.ts';
import { PACE } from '../../shared/match3/pacing.ts';
import { Playfield } from '../../shared/match3/playfield.ts';
import { evenPalette } from '../../shared/match3/rules.ts';

function fieldOf(text, moves = 'swap') {
  const rules = { moves, level: 1, palette: evenPalette(moves === 'swap' ? 6 : 5) };
  return new Playfield(parseBoard(text), rules, new Random('narration', 'refills'), PACE);
}

function tell(field, change, skin) {
  const before = field.view();
  change(field);
  return tellMove('Ada', before, field.view(), skin);
}

const swap = (from, to) => (field) => field.play({ from, to }, 0);

test('the narration of a move gives its tile, its direction, its points and the special that it made', () => {
  expect(tell(fieldOf('R R G R / G B R P / B Y P O / Y O B B'), swap([1, 2], [0, 2]))).toBe(
    'Ada moved red drum at row 2, column 3 up. Cleared 4 tiles, for 40 points. New red drum whirl, clears its row.',
  );
});

test('blasts and cracked ice are narrated', () => {
  const told = tell(fieldOf('R| R G / B~2 Y R / G P O / Y O O'), swap([1, 2], [0, 2]));
  expect(told).toMatch(/Set off 1 blast\. .* Cracked the ice on 1 tile\./);
});

test('a bomb is mentioned only when it is about to explode', () => {
  const withBomb = (count) => tell(fieldOf(`R R G / B Y R / G P O / Y!${count} O O`), swap([1, 2], [0, 2]));
  expect(withBomb(5)).not.toMatch(/bomb/);
  expect(withBomb(2)).toMatch(/The bomb at row \d, column \d has 1 move left\.$/);
  expect(withBomb(1)).toMatch(/The bomb at row 4, column 1 exploded\.$/);
});

test('a shift is narrated in the shorter direction, and without points', () => {
  const field = fieldOf('G R B Y / R G Y B / R B G Y', 'shift');
  const told = tell(field, () => field.play({ axis: 'row', index: 0, offset: 3 }, 0), 'clash');
  expect(told).toMatch(/^Ada moved row 1 left by 1\. Cleared \d+ tiles/);
  expect(told).not.toMatch(/point/);
});

test('a missed turn, several changes at once and no change each have their own narration', () => {
  const field = fieldOf('R R G / B Y R / G P O');
  expect(tell(field, () => field.advance(0))).toBe('Ada ran out of time.');
  expect(tell(field, () => [1, 2].forEach((at) => field.advance(at)))).toBe('The board has changed.');
  expect(tell(field, () => {})).toBe('');
});
