import { demonstrate } from '../../../client/guide/demonstrate.ts';
import { BLOCKERS, COMBINATIONS, MATCHES, SLIDES, SPECIALS } from '../../../client/guide/examples.ts';
import { hasMatch } from '../../../shared/match3/detection.ts';
import { makeTileText } from '../../../shared/match3/notation.ts';
import { Kind, kindOf } from '../../../shared/match3/tiles.ts';

const EXAMPLES = [...MATCHES, ...SPECIALS, ...BLOCKERS, ...COMBINATIONS, ...SLIDES];
const shown = Object.fromEntries(EXAMPLES.map((example) => [example.title, demonstrate(example)]));

test('every example starts from a settled board', () => {
  expect(Object.keys(shown).filter((title) => hasMatch(shown[title].before))).toEqual([]);
});

test('every kind of tile has an example', () => {
  const kinds = Object.values(shown).flatMap(({ before, cast }) =>
    cast.map((cell) => kindOf(before.tiles[cell])),
  );
  expect(new Set(kinds)).toEqual(new Set(Object.values(Kind)));
});

test.each([
  ['Three in a line', 3, ''],
  ['Four make a whirl', 4, 'B-'],
  ['Five make a lantern', 5, 'R#'],
  ['A corner makes a rainbow', 5, '@'],
  ['Row whirl', 7, ''],
  ['Column whirl', 7, ''],
  ['Lantern', 10, ''],
  ['Rainbow', 8, ''],
  ['Multiplier', 3, ''],
  ['Wildcard', 5, ''],
  ['Ice', 2, ''],
  ['Bomb', 3, ''],
  ['Two whirls', 13, ''],
  ['Row whirl and lantern', 21, ''],
  ['Column whirl and lantern', 21, ''],
  ['Two lanterns', 25, ''],
  ['Rainbow and whirl', 16, ''],
  ['Rainbow and lantern', 20, ''],
  ['Rainbow and wildcard', 12, ''],
  ['Two rainbows', 49, ''],
  ['Slide a row', 3, ''],
  ['Columns too, and they wrap', 3, ''],
])('"%s" clears %i tiles, as its text says', (title, cleared, created) => {
  const { step } = shown[title];
  expect([step.removed.length, step.created.map(({ tile }) => makeTileText(tile)).join()]).toEqual([
    cleared,
    created,
  ]);
});
