import { contains, type Position } from '../../../shared/match3/board.ts';
import { hasBeenActive } from '../../activation.ts';
import type { BoardOptions } from './contract.ts';
import type { Point } from './geometry.ts';
import { type Gesture, positionAt } from './gesture.ts';
import type { Grid } from './grid.ts';
import { Keyboard } from './keyboard.ts';
import type { MoveSequencer } from './sequencer.ts';

/** Listens to the pointer, the keys and the focus on the board's element. */
export class Input {
  private readonly keyboard: Keyboard;
  private usingKeys = false;
  private pointer: number | undefined;
  /** Used to recognise clicks from assistive software, which arrive with no `pointerdown` before them. */
  private pressedSinceClick = false;
  private readonly element: HTMLElement;
  private readonly grid: Grid;
  private readonly gesture: Gesture;
  private readonly sequencer: MoveSequencer;

  constructor(
    element: HTMLElement,
    grid: Grid,
    gesture: Gesture,
    sequencer: MoveSequencer,
    options: BoardOptions,
  ) {
    this.element = element;
    this.grid = grid;
    this.gesture = gesture;
    this.sequencer = sequencer;
    this.keyboard = new Keyboard(grid, gesture, sequencer, options);
  }

  /** Where to draw the keyboard cursor, or undefined if the player is not using the keyboard. */
  get cursor(): Position | undefined {
    return this.usingKeys ? this.grid.cursor : undefined;
  }

  listen(signal: AbortSignal, onChange: () => void): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => {
      const listener = (event: HTMLElementEventMap[Type]): void => {
        // Ignore hovering, which would otherwise restart the stage's render loop.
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
    on('click', ({ target }) => this.click(this.grid.positionOf(target)));
    on('keydown', (event) => {
      if (!this.keyboard.press(event)) return;
      event.preventDefault();
      this.usingKeys = true;
    });
    on('focusin', ({ target }) => {
      this.grid.focus(this.grid.positionOf(target));
      // Before the first user gesture, every focus matches `:focus-visible`, so that alone does not mean keyboard use.
      this.usingKeys = hasBeenActive() && this.element.querySelector(':focus-visible') !== null;
    });
    on('focusout', ({ relatedTarget }) => {
      if (this.element.contains(relatedTarget as Node | null)) return;
      this.usingKeys = false;
      this.cancel();
    });
  }

  cancel(): void {
    this.pointer = undefined;
    this.gesture.cancel();
  }

  private press(event: PointerEvent): void {
    const point = this.pointOf(event);
    this.usingKeys = false;
    this.pressedSinceClick = true;
    if (!event.isPrimary || event.button !== 0 || !this.sequencer.latest.canMove) return;
    if (!contains(this.sequencer.board, positionAt(point))) return;
    this.pointer = event.pointerId;
    this.element.setPointerCapture(event.pointerId);
    this.gesture.press(point);
  }

  private click(position: Position | undefined): void {
    if (position && !this.pressedSinceClick) {
      this.grid.focus(position);
      this.keyboard.confirm();
    }
    this.pressedSinceClick = false;
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { rows, columns } = this.sequencer.board;
    return { x: ((clientX - left) / width) * columns, y: ((clientY - top) / height) * rows };
  }
}
