import type { Move } from '../../shared/match3/moves.ts';
import { SPAWNS } from '../../shared/match3/rules.ts';
import { BOMB_MOVES, ICE_LAYERS } from '../../shared/match3/tiles.ts';

export interface Example {
  title: string;
  text: string;
  /** The board in the board notation, with `.` for a filler tile. */
  board: string;
  move: Move;
  /** The seed for an example with a random outcome, chosen to give a clear picture. */
  seed?: string;
}

const down = (row: number, column: number): Move => ({ from: [row, column], to: [row + 1, column] });
const right = (row: number, column: number): Move => ({ from: [row, column], to: [row, column + 1] });

const BLANK = '. . . . . . .';
const GREENS = ['. G . . . . .', '. . . . . G .'];

/** Two tiles to swap in the middle of a board that has room for any blast. */
function pair(
  first: string,
  second: string,
  [above, below]: string[] = [BLANK, BLANK],
): Pick<Example, 'board' | 'move'> {
  const rows = [BLANK, above, BLANK, `. . ${first} ${second} . . .`, BLANK, below, BLANK];
  return { board: rows.join('/'), move: right(3, 2) };
}

export const MATCHES: Example[] = [
  {
    title: 'Three in a line',
    text: 'Swap two neighbours so that three alike line up, across or down. They clear, and new tiles fall in.',
    board: '. . . . ./. . R . ./. R . R ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Four make a whirl',
    text: 'The whirl stays on the board, and its arrows point along the line that made it.',
    board: '. . . . ./. . B . ./B B . B ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Five make a lantern',
    text: 'A straight line of five or more leaves a lantern.',
    board: '. . . . ./. . R . ./R R . R R/. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'A corner makes a rainbow',
    text: 'Two lines that meet in an L, a T or a plus leave a rainbow.',
    board: '. . . . ./. . G . ./. G . G ./. . G . ./. . G . .',
    move: down(1, 2),
  },
];

export const SPECIALS: Example[] = [
  {
    title: 'Row whirl',
    text: 'Match it with its own colour, and it clears its row.',
    board: '. . . . ./. . B . ./. . B . ./. B- . . ./. . . . .',
    move: right(3, 1),
  },
  {
    title: 'Column whirl',
    text: 'Match it, and it clears its column.',
    board: '. . . . ./. . B| . ./. B . B ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Lantern',
    text: 'Match it, and it clears the tiles all around it. Any blast sets off the specials that it hits.',
    board: '. . . . ./. . R# . ./R R . . ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Rainbow',
    text: 'Swap it with a neighbour, and it clears every tile of that colour. It needs no match.',
    board: 'P . . . P/. . . P ./. @ P . ./P . . . ./. . P . P',
    move: right(2, 1),
  },
  {
    title: 'Multiplier',
    text: `It doubles all that its colour collects and scores in that step. In the Campaign from level ${SPAWNS.multiplier.fromLevel}.`,
    board: '. . . . ./. . Yx . ./. Y . Y ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Wildcard',
    text: `The fox mask matches any colour, even two at once. A long cascade earns one, and more fall from level ${SPAWNS.wildcard.fromLevel}.`,
    board: '. . . . ./. . * . ./R R G B B/. . . . ./. . . . .',
    move: down(1, 2),
  },
];

export const BLOCKERS: Example[] = [
  {
    title: 'Ice',
    text: `A frozen tile matches, but cannot be swapped. It has ${ICE_LAYERS} layers, and a hit takes one. From level ${SPAWNS.frozen.fromLevel}, and from rivals in a Race.`,
    board: '. . . . ./. . G . ./. G~2 . G~1 ./. . . . ./. . . . .',
    move: down(1, 2),
  },
  {
    title: 'Bomb',
    text: `It counts down from ${BOMB_MOVES}, one for each move. Match or blast it before 0, or you lose. From level ${SPAWNS.bomb.fromLevel}.`,
    board: '. . . . ./. . O . ./. O!2 . O ./. . . . ./. . . . .',
    move: down(1, 2),
  },
];

export const COMBINATIONS: Example[] = [
  { title: 'Two whirls', text: 'A row and a column, whichever way they point.', ...pair('B-', 'R|') },
  { title: 'Row whirl and lantern', text: 'Three rows.', ...pair('B-', 'R#') },
  { title: 'Column whirl and lantern', text: 'Three columns.', ...pair('B|', 'R#') },
  { title: 'Two lanterns', text: 'A square of five by five.', ...pair('B#', 'R#') },
  {
    title: 'Rainbow and whirl',
    text: 'A colour is picked by chance. Its tiles turn into whirls, and all fire.',
    ...pair('@', 'B-', GREENS),
    seed: 'd',
  },
  {
    title: 'Rainbow and lantern',
    text: 'A colour is picked by chance. Its tiles turn into lanterns, and all burst.',
    ...pair('@', 'R#', GREENS),
    seed: 'd',
  },
  { title: 'Rainbow and wildcard', text: 'Every tile of the commonest colour.', ...pair('@', '*') },
  { title: 'Two rainbows', text: 'The whole board.', ...pair('@', '@') },
];

export const SLIDES: Example[] = [
  {
    title: 'Slide a row',
    text: 'The whole row moves, as far as you like. It must line up three or more, or it slides back.',
    board: '. . . . ./. . . R ./. . R . ./. . . R ./. . . . .',
    move: { axis: 'row', index: 2, offset: 1 },
  },
  {
    title: 'Columns too, and they wrap',
    text: 'A tile that leaves one end comes back at the other.',
    board: '. B . B ./. . . . ./. . . . ./. . . . ./. . B . .',
    move: { axis: 'column', index: 2, offset: 1 },
  },
];
