import { EMPTY, type Tile } from './tiles.ts';

export const MIN_SIZE = 3;
export const MAX_SIZE = 12;

/** Two empty cells surround every board, so looking along a line never needs a bounds check. */
const MARGIN = 2;
export const RIGHT = 1;
export const DOWN = MAX_SIZE + 2 * MARGIN;

/** An index into `Board.tiles`. Ascending cells are in reading order. */
export type Cell = number;
export type Position = readonly [row: number, column: number];

export interface Board {
  readonly rows: number;
  readonly columns: number;
  readonly tiles: Uint16Array;
}

export function emptyBoard(rows: number, columns: number): Board {
  return { rows, columns, tiles: new Uint16Array((rows + 2 * MARGIN) * DOWN) };
}

export function cloneBoard({ rows, columns, tiles }: Board): Board {
  return { rows, columns, tiles: tiles.slice() };
}

export function cellAt(row: number, column: number): Cell {
  return (row + MARGIN) * DOWN + column + MARGIN;
}

export function rowOf(cell: Cell): number {
  return ((cell / DOWN) | 0) - MARGIN;
}

export function columnOf(cell: Cell): number {
  return (cell % DOWN) - MARGIN;
}

const POSITIONS = Array.from({ length: DOWN * DOWN }, (_, cell): Position => [rowOf(cell), columnOf(cell)]);

export function positionOf(cell: Cell): Position {
  return POSITIONS[cell];
}

export function cellOf(position: Position): Cell {
  return cellAt(position[0], position[1]);
}

/** Formats a position for an error message. */
export function namePosition([row, column]: Position): string {
  return `[${row}, ${column}]`;
}

export function contains(board: Board, position: Position): boolean {
  return position[0] >= 0 && position[0] < board.rows && position[1] >= 0 && position[1] < board.columns;
}

/** The cells whose tile passes the test, in reading order. */
export function cellsOf(board: Board, test: (tile: Tile) => boolean = () => true): Cell[] {
  const cells: Cell[] = [];
  for (let row = 0; row < board.rows; row++) {
    for (let cell = cellAt(row, 0), end = cell + board.columns; cell < end; cell++) {
      if (test(board.tiles[cell])) cells.push(cell);
    }
  }
  return cells;
}

/** Lets tiles fall into the `removed` cells. Returns the gaps left, column by column and from the top. */
export function dropTiles({ rows, columns, tiles }: Board, removed: readonly Cell[]): Cell[] {
  let touchedColumns = 0;
  for (const cell of removed) touchedColumns |= 1 << columnOf(cell);

  const gaps: Cell[] = [];
  for (let column = 0; column < columns; column++) {
    if ((touchedColumns & (1 << column)) === 0) continue;
    const top = cellAt(0, column);
    let landing = cellAt(rows - 1, column);
    for (let cell = landing; cell >= top; cell -= DOWN) {
      if (tiles[cell] === EMPTY) continue;
      tiles[landing] = tiles[cell];
      landing -= DOWN;
    }
    for (let cell = top; cell <= landing; cell += DOWN) {
      tiles[cell] = EMPTY;
      gaps.push(cell);
    }
  }
  return gaps;
}

/** Sorts in place into reading order. Insertion sort is much faster than `sort` on short, nearly sorted lists. */
export function sortCells(cells: Cell[]): Cell[] {
  for (let sorted = 1; sorted < cells.length; sorted++) {
    const cell = cells[sorted];
    let at = sorted;
    for (; at > 0 && cells[at - 1] > cell; at--) cells[at] = cells[at - 1];
    cells[at] = cell;
  }
  return cells;
}
