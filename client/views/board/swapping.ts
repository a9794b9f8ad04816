import { cellOf, contains, type Position } from '../../../shared/match3/board.ts';
import { tileName } from '../../art/tiles.ts';
import type { BoardOptions } from './contract.ts';
import { centreOf, distance, type Point } from './geometry.ts';
import { type Direction, type Gesture, neighbour, positionAt } from './gesture.ts';
import type { MoveSequencer } from './sequencer.ts';

/** How far a press must travel to be a drag, in cells. */
const DRAG = 0.35;

/** Swaps by dragging, by tapping two neighbours, or by selecting and pressing an arrow. */
export class SwapGesture implements Gesture {
  selected: Position | undefined;
  private pressed: { point: Point; again: boolean } | undefined;
  private readonly sequencer: MoveSequencer;
  private readonly options: BoardOptions;

  constructor(sequencer: MoveSequencer, options: BoardOptions) {
    this.sequencer = sequencer;
    this.options = options;
  }

  press(point: Point): void {
    const position = positionAt(point);
    const apart = this.distanceTo(position);
    if (apart === 1) return this.swapWith(position);
    this.selected = position;
    this.pressed = { point, again: apart === 0 };
  }

  drag(point: Point): void {
    if (!this.pressed || distance(point, this.pressed.point) < DRAG) return;
    const [across, down] = [point.x - this.pressed.point.x, point.y - this.pressed.point.y];
    this.push(Math.abs(across) > Math.abs(down) ? [0, Math.sign(across)] : [Math.sign(down), 0]);
  }

  release(): void {
    if (this.pressed?.again) this.selected = undefined;
    this.pressed = undefined;
  }

  confirm(cursor: Position): void {
    const apart = this.distanceTo(cursor);
    if (apart === 1) return this.swapWith(cursor);
    this.selected = apart === 0 ? undefined : cursor;
    const name = tileName(this.sequencer.board.tiles[cellOf(cursor)], this.options.skin);
    this.options.say(this.selected ? `Selected ${name}. Press an arrow to swap.` : 'Cancelled.');
  }

  push(direction: Direction): void {
    const to = this.selected && neighbour(this.selected, direction);
    if (to && contains(this.sequencer.board, to)) this.swapWith(to);
    else this.options.say('That is the edge of the board.');
  }

  cancel(): void {
    this.selected = this.pressed = undefined;
  }

  private distanceTo(position: Position): number | undefined {
    return this.selected && distance(centreOf(cellOf(this.selected)), centreOf(cellOf(position)));
  }

  private swapWith(to: Position): void {
    const from = this.selected!;
    this.cancel();
    this.sequencer.submit({ from, to });
  }
}
