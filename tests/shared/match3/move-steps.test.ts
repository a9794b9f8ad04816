import { cellAt } from '../../../shared/match3/board.ts';
import { packSteps, unpackSteps } from '../../../shared/match3/move-steps.ts';
import { parseTile } from '../../../shared/match3/notation.ts';
import { animationMs } from '../../../shared/match3/pacing.ts';
import { shift, swap } from './helpers.ts';

const STEP = {
  score: 120,
  removed: [cellAt(0, 0), cellAt(11, 10)],
  refills: ['R!8', '*'].map(parseTile),
  cracked: [cellAt(2, 3)],
  created: [{ cell: cellAt(0, 0), tile: parseTile('G|') }],
  blasts: [
    { kind: 'threeRows', cell: cellAt(1, 1), colour: -1 },
    { kind: 'colour', cell: cellAt(2, 2), colour: 0 },
  ],
};

test.each([
  ['sbabb', swap([11, 10], [11, 11]), false],
  ['rb-13?', shift('row', 11, -13), true],
  ['c02', shift('column', 0, 2), false],
])(
  'move steps whose text starts with %s keep every field when packed and unpacked',
  (head, move, shuffled) => {
    const moveSteps = { move, steps: [STEP], shuffled };
    const text = `${head};120,00ba,R!8*,23,00G|,11H 22c0`;
    expect(packSteps(moveSteps)).toBe(text);
    expect(unpackSteps(text)).toEqual(moveSteps);
  },
);

test('showing a move takes time for the move, each step, each step with blasts and a shuffle', () => {
  const moveSteps = { steps: [STEP, { ...STEP, blasts: [] }], shuffled: true };
  expect(animationMs(moveSteps, { move: 1, step: 10, blast: 100, shuffle: 1000 })).toBe(1121);
});
