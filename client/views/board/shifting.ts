import type { Position } from '../../../shared/match3/board.ts';
import { type Axis, previewShift, type Shift } from '../../../shared/match3/shifts.ts';
import { wayName } from '../wording.ts';
import type { BoardOptions } from './contract.ts';
import { distance, lineLength, type Point, wrap } from './geometry.ts';
import { type Direction, type Gesture, positionAt } from './gesture.ts';
import type { MoveSequencer } from './sequencer.ts';

/** Within this many cells of the press, a drag may still change its axis. */
const UNDECIDED = 0.3;

/** Moves a whole row or column, by dragging it or by grabbing it and pressing arrows. */
export class ShiftGesture implements Gesture {
  selected: Position | undefined;
  held: Shift | undefined;
  private pressed: Point | undefined;
  private readonly sequencer: MoveSequencer;
  private readonly options: BoardOptions;

  constructor(sequencer: MoveSequencer, options: BoardOptions) {
    this.sequencer = sequencer;
    this.options = options;
  }

  press(point: Point): void {
    this.held = undefined;
    this.pressed = point;
    this.selected = positionAt(point);
  }

  drag(point: Point): void {
    if (!this.pressed) return;
    const offsets = { row: point.x - this.pressed.x, column: point.y - this.pressed.y };
    const leading = Math.abs(offsets.row) >= Math.abs(offsets.column) ? 'row' : 'column';
    const decided =
      this.held && Math.abs(this.held.offset) > UNDECIDED && distance(point, this.pressed) > UNDECIDED;
    const axis = decided ? this.held!.axis : leading;
    this.hold(axis, offsets[axis]);
  }

  release(): void {
    const { held, sequencer } = this;
    this.selected = this.held = this.pressed = undefined;
    if (!held) return;
    const length = lineLength(sequencer.board, held.axis);
    // Remove full wraps of the line from the offset, so that they are not animated backward.
    const dragged = held.offset - length * Math.round(held.offset / length);
    const offset = wrap(Math.round(dragged), length);
    if (offset === 0) sequencer.putBack(held, dragged);
    else sequencer.submit({ ...held, offset }, dragged);
  }

  confirm(cursor: Position): void {
    if (this.selected) return this.release();
    this.selected = cursor;
    this.options.say('Grabbed. Arrows slide the row or the column, and Space lets go.');
  }

  push([down, across]: Direction): void {
    const { board } = this.sequencer;
    const axis = this.held?.offset ? this.held.axis : across === 0 ? 'column' : 'row';
    const offset =
      (Math.round(this.held?.offset ?? 0) + (axis === 'row' ? across : down)) % lineLength(board, axis);
    const shift = this.hold(axis, offset);
    const moved = offset === 0 ? 'in place' : `${wayName(axis, offset)} by ${Math.abs(offset)}`;
    this.options.say(
      `${axis} ${shift.index + 1} ${moved}: ${previewShift(board, shift) ? 'match' : 'no match'}.`,
    );
  }

  cancel(): void {
    this.selected = this.held = this.pressed = undefined;
  }

  private hold(axis: Axis, offset: number): Shift {
    this.held = { axis, index: this.selected![axis === 'row' ? 0 : 1], offset };
    return this.held;
  }
}
