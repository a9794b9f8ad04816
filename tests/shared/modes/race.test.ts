import { Random } from '../../../shared/game/random.ts';
import { unpackSteps } from '../../../shared/match3/move-steps.ts';
import { race } from '../../../shared/modes/race.ts';
import { quietBoard, sitAt, SWAP, THREE } from './sitting.ts';

const COMBINATION = { '1,2': 'R-', '0,2': 'R|' };
const BOMB = { ...THREE, '7,7': 'R!1' };

function sit(seats, options = { level: 1 }) {
  const game = sitAt(race, { seats, options });
  const move = (seat, tiles) => {
    game.lay(seat, quietBoard(tiles));
    return game.play(seat, SWAP);
  };
  return { ...game, move, seat: (index) => game.view().seats[index] };
}

test('a race lasts 90 seconds at level 30', () => {
  const { settings, state } = sit(2, {});
  expect([settings.level, race.deadline(state)]).toEqual([30, 90_000]);
});

test('everyone gets the same deal and refills of their own', () => {
  const { view, move } = sit(8);
  expect(new Set(view().seats.map(({ board }) => board)).size).toBe(1);
  for (let seat = 0; seat < 8; seat++) move(seat, { '1,2': '@', '0,2': '@' });
  expect(new Set(view().seats.map(({ board }) => board)).size).toBe(8);
});

test("a board is locked during its move's animation, and other boards are not", () => {
  const { move, play, lay, seat } = sit(2);
  move(0, THREE);
  lay(0, quietBoard(THREE));
  lay(1, quietBoard(THREE));
  expect(play(0, SWAP, seat(0).readyAt - 1).code).toBe('locked');
  expect(play(1, SWAP, 1)).toBeUndefined();
  expect(play(0, SWAP, seat(0).readyAt)).toBeUndefined();
});

test('a combination announces ice to the leading rival, and leaves their board alone', () => {
  const { move, seat } = sit(3);
  move(2, THREE);
  const before = seat(2);
  move(0, COMBINATION);
  expect(seat(2).incoming).toBeGreaterThanOrEqual(3);
  expect(seat(2)).toMatchObject({ board: before.board, n: before.n });
  expect(seat(1).incoming).toBe(0);
});

test("the ice lands once the rival's next move has resolved", () => {
  const { move, seat } = sit(2);
  move(0, COMBINATION);
  const { incoming } = seat(1);
  expect(move(1, THREE)).toBeUndefined();
  expect(seat(1).board.match(/~2/g)).toHaveLength(incoming);
  expect(seat(1).incoming).toBe(0);
});

test('a cascade sends ice when it has four steps or more', () => {
  const { state, settings, view, play, seat } = sit(2);
  const dice = new Random('cascades', 'test');
  const sent = new Set();
  for (let moves = 0; moves < 400; moves++) {
    const move = race.bot.choose(view(), 0, settings, 'easy', dice);
    state.seats[1].incoming = 0;
    play(0, move);
    const { steps } = unpackSteps(seat(0).account);
    if (steps[0].blasts.length === 0) sent.add(`${steps.length >= 4 ? 'long' : 'short'} ${seat(1).incoming}`);
  }
  expect(sent).toEqual(new Set(['short 0', 'long 2']));
});

test('only so much ice can wait for one board', () => {
  const { move, seat } = sit(2);
  for (let attacks = 0; attacks < 4; attacks++) move(0, COMBINATION);
  expect(seat(1).incoming).toBe(6);
});

test('a player whose bomb explodes is out, gets no more ice, and ranks below the survivors', () => {
  const { move, expire, result, seat } = sit(3, { level: 31 });
  move(0, { '1,2': 'R#', '0,2': 'R#' });
  move(0, BOMB);
  expect(move(0, THREE).code).toBe('out');
  move(1, COMBINATION);
  expect(seat(0).incoming).toBe(0);
  expire();
  expect(result()).toMatchObject({ reason: 'time', winner: 1, ranks: [3, 1, 2] });
});

test('the last player left wins at once', () => {
  const { move, state, result } = sit(3, { level: 31 });
  move(0, BOMB);
  expect(result()).toBeUndefined();
  race.resign(state, 2, 5000);
  expect(result()).toMatchObject({ reason: 'last_standing', winner: 1 });
});
