import { Refusal } from '../../../shared/game/refusal.ts';
import { parseBoard } from '../../../shared/match3/notation.ts';

/** An 8×8 board with no match and no red tile. Red tiles put on it make exactly the matches they look like. */
export function quietBoard(changes = {}, rows = 8, colours = 'GBYPO') {
  const cell = (row, column) => changes[`${row},${column}`] ?? colours[(2 * row + column) % colours.length];
  const text = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: 8 }, (_, column) => cell(row, column)).join(' '),
  );
  const board = parseBoard(text.join('/'));
  if (board instanceof Refusal) throw new Error(board.message);
  return board;
}

/** `SWAP` makes a line of three, or of four, in the top row. */
export const THREE = { '0,0': 'R', '0,1': 'R', '1,2': 'R' };
export const FOUR = { ...THREE, '0,3': 'R' };
export const SWAP = { from: [1, 2], to: [0, 2] };

/** Starts a mode and exposes its state, so that a test can set up positions. */
export function sitAt(mode, { seats = mode.seats.min, options = {}, seed = 'test' } = {}) {
  const settings = mode.options.parse(options);
  const state = mode.start(settings, seats, seed);
  const field = (seat) => state.field ?? state.seats[seat].field;
  return {
    state,
    settings,
    field,
    lay: (seat, board) => field(seat).board.tiles.set(board.tiles),
    play: (seat, move, at = field(seat).readyAt) =>
      mode.apply(state, seat, { n: field(seat).n, ...move }, at),
    expire: () => mode.expire(state, mode.deadline(state)),
    view: () => mode.view(state),
    result: () => mode.result(state),
  };
}
