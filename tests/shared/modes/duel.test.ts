import { unpackSteps } from '../../../shared/match3/move-steps.ts';
import { animationMs, PACE } from '../../../shared/match3/pacing.ts';
import { duel } from '../../../shared/modes/duel.ts';
import { FOUR, quietBoard, sitAt, SWAP, THREE } from './sitting.ts';

function sit(options = {}) {
  const game = sitAt(duel, { options });
  const first = game.view().turn;
  const move = (tiles, at = 1000) => {
    game.lay(0, quietBoard(tiles));
    return game.play(game.view().turn, SWAP, at);
  };
  return { ...game, move, first, second: 1 - first };
}

test('a duel is played on 8×8 with six colours at level 30', () => {
  expect(sit().settings).toMatchObject({ rows: 8, columns: 8, colours: 6, level: 30 });
});

test('the seed decides who starts', () => {
  const starters = ['a', 'b', 'c', 'd', 'e', 'f'].map((seed) => sitAt(duel, { seed }).view().turn);
  expect(new Set(starters)).toEqual(new Set([0, 1]));
});

test('a match of three scores, is collected and passes the turn', () => {
  const { move, view, first, second } = sit({ turns: 5 });
  move(THREE);
  expect(view().turn).toBe(second);
  expect(view().seats[first]).toMatchObject({ turnsLeft: 4, score: 30, collected: '3,0,0,0,0,0' });
});

test('a match of four earns one extra move in that turn, and no second', () => {
  const { move, view, first, second } = sit({ turns: 5 });
  move(FOUR);
  expect(view()).toMatchObject({ turn: first, extra: true });
  move(FOUR);
  expect(view()).toMatchObject({ turn: second, extra: false });
  expect(view().seats[first].turnsLeft).toBe(4);
});

test('four in a cascade earns no extra move', () => {
  const { lay, play, view, first, second } = sit();
  // Three purples leave column 2, and the red above them falls into the gap in the bottom row.
  lay(
    0,
    quietBoard({
      '7,0': 'R',
      '7,1': 'R',
      '7,3': 'R',
      '4,2': 'R',
      '5,2': 'G',
      '5,3': 'P',
      '6,2': 'P',
      '7,2': 'P',
    }),
  );
  play(first, { from: [5, 3], to: [5, 2] });
  expect(
    unpackSteps(view().account)
      .steps.map((step) => step.created.length)
      .slice(0, 2),
  ).toEqual([0, 1]);
  expect(view().turn).toBe(second);
});

test('a combination earns no extra move', () => {
  const { move, view, second } = sit();
  move({ '1,2': 'R-', '0,2': 'R|' });
  expect(view().turn).toBe(second);
});

test('a move out of turn, or for an earlier board, is refused', () => {
  const { move, play, lay, state, first, second } = sit();
  lay(0, quietBoard(THREE));
  expect(play(second, SWAP).code).toBe('not_your_turn');
  move(FOUR);
  expect(duel.apply(state, first, { n: 0, ...SWAP }, 2000).code).toBe('stale');
});

test("the turn clock waits for the previous move's animation", () => {
  const { move, view, state } = sit({ turnSeconds: 10 });
  move(THREE, 4000);
  expect(duel.deadline(state)).toBe(4000 + animationMs(unpackSteps(view().account), PACE) + 10_000);
});

test('a missed turn passes, and three in a row forfeit', () => {
  const { move, expire, view, result, first, second } = sit();
  for (const missed of [1, 2]) {
    expire();
    expect(view().seats[first].missed).toBe(missed);
    move(THREE);
  }
  expect(result()).toBeUndefined();
  expire();
  expect(result()).toMatchObject({ reason: 'missed_turns', winner: second });
});

test('a move resets the count of missed turns, and an unused extra move does not count as one', () => {
  const { move, expire, view, first, second } = sit();
  expire();
  move(THREE);
  move(FOUR);
  expire();
  expect(view().turn).toBe(second);
  expect(view().seats[first].missed).toBe(0);
});

test('the higher score wins when the turns run out, and equal scores draw', () => {
  const won = sit({ turns: 1 });
  won.move(THREE);
  won.expire();
  expect(won.result()).toMatchObject({ reason: 'score', winner: won.first });

  const drawn = sit({ turns: 1 });
  drawn.expire();
  drawn.expire();
  expect(drawn.result()).toEqual({ reason: 'score', winner: null, ranks: [1, 1], scores: [0, 0] });
});

test('the player on whose turn a bomb explodes loses, whatever the score', () => {
  const { move, result, second } = sit({ level: 31 });
  move({ ...THREE, '7,7': 'R!1' });
  expect(result()).toMatchObject({ reason: 'bomb', winner: second });
});

test('a missed turn counts bombs down too', () => {
  const { lay, expire, view, result, first } = sit({ level: 31 });
  lay(0, quietBoard({ ...THREE, '7,7': 'R!2' }));
  expire();
  expect(view().board).toMatch(/R!1$/);
  expire();
  expect(result()).toMatchObject({ reason: 'bomb', winner: first });
});

test('a player who resigns loses, even when ahead', () => {
  const { move, state, result, first, second } = sit();
  move(THREE);
  duel.resign(state, first, 2000);
  expect(result()).toMatchObject({ reason: 'resigned', winner: second });
});
