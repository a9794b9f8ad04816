import { type Board, cellOf, contains, type Position } from '../../../shared/match3/board.ts';
import type { Shift } from '../../../shared/match3/shifts.ts';
import { tileName } from '../../art/tiles.ts';
import type { BoardOptions } from './contract.ts';
import type { Point } from './geometry.ts';
import type { Playback } from './playback.ts';

/** A step of one cell, in rows and columns. */
export type Direction = Position;

/** Turns presses and keys into one kind of move. */
export interface Gesture {
  /** The tile that is picked up. */
  readonly selected: Position | undefined;
  /** The line that is being moved. Its offset may be fractional or negative. */
  readonly held?: Shift;
  press(point: Point): void;
  drag(point: Point): void;
  release(): void;
  /** Space or Enter, with the cursor at a cell. */
  confirm(cursor: Position): void;
  /** An arrow key while a tile is selected. */
  push(direction: Direction): void;
  cancel(): void;
}

const ARROWS: Record<string, Direction | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function positionAt({ x, y }: Point): Position {
  return [Math.floor(y), Math.floor(x)];
}

export function neighbour([row, column]: Position, [down, across]: Direction): Position {
  return [row + down, column + across];
}

/** Listens to the pointer and the keyboard on the board's element, and keeps the keyboard's cursor. */
export class Input {
  private position: Position = [0, 0];
  private usingKeys = false;
  private pointer: number | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly gesture: Gesture,
    private readonly playback: Playback,
    private readonly options: BoardOptions,
  ) {}

  get cursor(): Position | undefined {
    return this.usingKeys ? this.place : undefined;
  }

  listen(signal: AbortSignal, onChange: () => void): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => {
      const listener = (event: HTMLElementEventMap[Type]): void => {
        // A mouse that only hovers must not wake the stage.
        if (type === 'pointermove' && this.pointer === undefined) return;
        handle(event);
        onChange();
      };
      this.element.addEventListener(type, listener, { signal });
    };
    on('pointerdown', (event) => this.press(event));
    on('pointermove', (event) => {
      if (event.pointerId === this.pointer) this.gesture.drag(this.pointOf(event));
    });
    on('pointerup', (event) => {
      if (event.pointerId !== this.pointer) return;
      this.pointer = undefined;
      this.gesture.release();
    });
    on('pointercancel', (event) => {
      if (event.pointerId === this.pointer) this.cancel();
    });
    on('keydown', (event) => this.key(event));
    on('focus', () => (this.usingKeys = this.element.matches(':focus-visible')));
    on('blur', () => {
      this.usingKeys = false;
      this.cancel();
    });
    this.usingKeys = this.element.matches(':focus-visible');
  }

  cancel(): void {
    this.pointer = undefined;
    this.gesture.cancel();
  }

  private get board(): Board {
    return this.playback.board;
  }

  /** The cursor's cell, even if a smaller board has replaced the one it was on. */
  private get place(): Position {
    return contains(this.board, this.position) ? this.position : [0, 0];
  }

  private press(event: PointerEvent): void {
    const point = this.pointOf(event);
    this.usingKeys = false;
    if (!event.isPrimary || event.button !== 0 || !this.playback.latest.canMove) return;
    if (!contains(this.board, positionAt(point))) return;
    this.pointer = event.pointerId;
    this.position = positionAt(point);
    this.element.setPointerCapture(event.pointerId);
    this.gesture.press(point);
  }

  private key(event: KeyboardEvent): void {
    if (event.target !== this.element || event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = ARROWS[event.key];
    if (direction) this.arrow(direction);
    else if (event.key === ' ' || event.key === 'Enter') this.confirm(event.repeat);
    else if (event.key === 'Escape') this.escape();
    else return;
    event.preventDefault();
    this.usingKeys = true;
  }

  private arrow(direction: Direction): void {
    const next = neighbour(this.place, direction);
    if (this.gesture.selected) return this.gesture.push(direction);
    if (contains(this.board, next)) this.position = next;
    const [row, column] = this.place;
    const name = tileName(this.board.tiles[cellOf(this.place)], this.options.skin);
    this.options.announce?.(`${name}, row ${row + 1}, column ${column + 1}`);
  }

  private confirm(repeated: boolean): void {
    if (repeated) return;
    if (this.playback.latest.canMove) this.gesture.confirm(this.place);
    else this.options.announce?.('You cannot move now');
  }

  private escape(): void {
    if (this.gesture.selected || this.playback.queued.length > 0) this.options.announce?.('Cancelled');
    this.playback.queued.length = 0;
    this.cancel();
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return {
      x: ((clientX - left) / width) * this.board.columns,
      y: ((clientY - top) / height) * this.board.rows,
    };
  }
}
