import { parse } from '../../../shared/game/refusal.ts';
import { hasMatch } from '../../../shared/match3/detection.ts';
import { hasLegalMove } from '../../../shared/match3/moves.ts';
import { INTRODUCTIONS, LEVELS } from '../../../shared/modes/campaign-levels.ts';
import { campaign } from '../../../shared/modes/campaign.ts';
import { quietBoard, sitAt, SWAP, THREE } from './sitting.ts';

/** Starts level 32, which is 8×8, with a single goal of `reds` red tiles. */
function sit(reds, movesLeft = 20) {
  const game = sitAt(campaign, { options: { level: 32 } });
  game.settings.goals = [reds, 0, 0, 0, 0, 0];
  game.state.movesLeft = movesLeft;
  const move = (tiles) => {
    game.lay(0, quietBoard(tiles));
    game.play(0, SWAP);
    return game.result();
  };
  return { ...game, move };
}

test('there are 50 levels from 6×6 to 9×9, each with goals in colours that it deals', () => {
  expect(LEVELS).toHaveLength(50);
  expect(new Set(LEVELS.flatMap(({ size }) => size))).toEqual(new Set([6, 7, 8, 9]));
  for (let level = 1; level <= LEVELS.length; level++) {
    const { settings, field, result } = sitAt(campaign, { options: { level } });
    expect(campaign.settings.parse(settings)).toEqual(settings);
    expect(settings.goals.findLastIndex((goal) => goal > 0)).toBeLessThan(settings.colours);
    expect([result(), hasMatch(field(0).board), hasLegalMove(field(0).board, 'swap')]).toEqual([
      undefined,
      false,
      true,
    ]);
  }
});

test.each([
  [11, 'x'],
  [16, '~2'],
  [21, '*'],
  [31, '!8'],
])('level %i introduces "%s" on a board that shows it, and no earlier level deals it', (level, mark) => {
  const deal = (at, seed) => sitAt(campaign, { options: { level: at }, seed }).view().seats[0].board;
  expect(INTRODUCTIONS[level]).toMatch(/^New: /);
  for (let seed = 0; seed < 50; seed++) expect(deal(level, String(seed))).toContain(mark);
  for (let earlier = 1; earlier < level; earlier++) expect(deal(earlier, 'a')).not.toContain(mark);
});

test('a level out of range is refused, with the field and the limit', () => {
  expect(parse(campaign.options, { level: 51 }).message).toMatch(/^level: .*50/);
  expect(parse(campaign.options, { level: 0 }).message).toMatch(/^level: .*1/);
});

test.each([
  ['a multiplier', { ...THREE, '0,0': 'Rx' }, 6],
  ['a wildcard', { '0,0': 'R', '0,1': 'R', '1,2': '*' }, 3],
  ['a rainbow', { '1,2': '@', '0,2': 'R', '5,5': 'R', '7,0': 'R', '3,7': 'R' }, 4],
])('%s counts toward the goal', (_, tiles, reds) => {
  expect(sit(reds).move(tiles)).toMatchObject({ reason: 'goals', winner: 0 });
});

test('running out of moves fails the level, unless the last one meets the goal', () => {
  expect(sit(100, 1).move(THREE)).toMatchObject({ reason: 'moves', winner: null, stars: 0 });
  expect(sit(3, 1).move(THREE)).toMatchObject({ reason: 'goals', stars: 1 });
});

test('moves to spare earn a second and a third star', () => {
  const [two, three] = sit(3).settings.spareForStars;
  const stars = [two - 1, two, three - 1, three].map((spare) => sit(3, spare + 1).move(THREE).stars);
  expect(stars).toEqual([1, 2, 2, 3]);
});

test('a bomb that explodes fails the level at once, unless the same move wins it', () => {
  const bomb = { ...THREE, '7,7': 'R!1' };
  expect(sit(100).move(bomb)).toMatchObject({ reason: 'bomb', winner: null });
  expect(sit(3).move(bomb)).toMatchObject({ reason: 'goals', winner: 0 });
});

test('only a win is an achievement, and each level needs the one before', () => {
  const { settings, move } = sit(3);
  expect(campaign.achievement(settings, move(THREE))).toMatchObject({ stage: 32, stars: 3 });
  expect(campaign.achievement(settings, sit(100, 1).move(THREE))).toBeUndefined();
  expect([1, 32].map((level) => campaign.prerequisite({ level }))).toEqual([undefined, 31]);
});
