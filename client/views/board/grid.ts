import {
  type Board,
  type Cell,
  cellAt,
  cellOf,
  contains,
  emptyBoard,
  type Position,
  positionOf,
} from '../../../shared/match3/board.ts';
import { tileName } from '../../art/tiles.ts';
import { placeName } from '../wording.ts';
import type { BoardOptions } from './contract.ts';

/** An invisible ARIA grid over the canvas, for screen readers. Its only tab stop is the keyboard cursor's cell. */
export class Grid {
  readonly element = withRole('grid');
  cursor: Position = [0, 0];
  private readonly cells = new Map<Cell, HTMLElement>();
  private board = emptyBoard(0, 0);
  private selected: HTMLElement | undefined;
  private readonly options: BoardOptions;

  constructor(options: BoardOptions) {
    this.options = options;
    this.element.ariaLabel = 'Board';
    this.element.setAttribute('aria-describedby', options.keysId);
  }

  show(board: Board): void {
    const resized = board.rows !== this.board.rows || board.columns !== this.board.columns;
    if (resized) this.build(board);
    for (const [cell, element] of this.cells) {
      if (resized || board.tiles[cell] !== this.board.tiles[cell])
        element.ariaLabel = `${tileName(board.tiles[cell], this.options.skin)}, ${placeName(positionOf(cell))}`;
    }
    this.board = board;
  }

  select(position: Position | undefined): void {
    const element = position && this.cells.get(cellOf(position));
    if (element === this.selected) return;
    this.selected?.removeAttribute('aria-selected');
    element?.setAttribute('aria-selected', 'true');
    this.selected = element;
  }

  /** Moves the cursor and the focus, unless the position is off the board. */
  focus(position = this.cursor): void {
    if (!contains(this.board, position)) return;
    this.cells.get(cellOf(this.cursor))!.tabIndex = -1;
    this.cursor = position;
    const element = this.cells.get(cellOf(position))!;
    element.tabIndex = 0;
    element.focus({ preventScroll: true });
  }

  positionOf(target: EventTarget | null): Position | undefined {
    for (const [cell, element] of this.cells) if (element === target) return positionOf(cell);
    return undefined;
  }

  private build({ rows, columns }: Board): void {
    this.cells.clear();
    this.cursor = [0, 0];
    this.element.replaceChildren();
    for (let row = 0; row < rows; row++) {
      const line = this.element.appendChild(withRole('row'));
      for (let column = 0; column < columns; column++) {
        const element = line.appendChild(withRole('gridcell'));
        element.tabIndex = row + column === 0 ? 0 : -1;
        this.cells.set(cellAt(row, column), element);
      }
    }
  }
}

function withRole(role: string): HTMLElement {
  const element = document.createElement('div');
  element.setAttribute('role', role);
  return element;
}
