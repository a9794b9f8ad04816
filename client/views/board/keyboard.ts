import type { Position } from '../../../shared/match3/board.ts';
import { unpackBoard } from '../../../shared/match3/notation.ts';
import { type Axis, lineCells } from '../../../shared/match3/shifts.ts';
import { tileName } from '../../art/tiles.ts';
import type { BoardOptions } from './contract.ts';
import { type Direction, type Gesture, neighbour } from './gesture.ts';
import type { Grid } from './grid.ts';
import type { MoveSequencer } from './sequencer.ts';

const ARROWS: Record<string, Direction | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Handles keys on the grid, for both sighted players and screen reader users. */
export class Keyboard {
  private readonly commands: Record<string, ((cursor: Position) => void) | undefined> = {
    ' ': () => this.confirm(),
    enter: () => this.confirm(),
    escape: () => this.escape(),
    home: ([row]) => this.jump([row, 0]),
    end: ([row]) => this.jump([row, this.sequencer.board.columns - 1]),
    pageup: ([, column]) => this.jump([0, column]),
    pagedown: ([, column]) => this.jump([this.sequencer.board.rows - 1, column]),
    r: ([row]) => this.read('row', row),
    c: ([, column]) => this.read('column', column),
    h: () => this.options.onAsk('hint'),
    s: () => this.options.onAsk('standing'),
  };
  private readonly grid: Grid;
  private readonly gesture: Gesture;
  private readonly sequencer: MoveSequencer;
  private readonly options: BoardOptions;

  constructor(grid: Grid, gesture: Gesture, sequencer: MoveSequencer, options: BoardOptions) {
    this.grid = grid;
    this.gesture = gesture;
    this.sequencer = sequencer;
    this.options = options;
  }

  /** Returns whether the key was handled. */
  press({ key, repeat, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [direction, command] = [ARROWS[key], this.commands[key.toLowerCase()]];
    if (altKey || ctrlKey || metaKey || !(direction ?? command)) return false;
    if (direction && this.gesture.selected) this.gesture.push(direction);
    else if (direction) this.grid.focus(neighbour(this.grid.cursor, direction));
    else if (!repeat) command!(this.grid.cursor);
    return true;
  }

  confirm(): void {
    if (this.sequencer.latest.canMove) this.gesture.confirm(this.grid.cursor);
    else this.options.say('You cannot move now.');
  }

  private jump(position: Position): void {
    this.gesture.cancel();
    this.grid.focus(position);
  }

  private read(axis: Axis, index: number): void {
    const board = unpackBoard(this.sequencer.latest.board);
    const names = lineCells(board, axis, index).map((cell) => tileName(board.tiles[cell], this.options.skin));
    this.options.say(`${axis} ${index + 1}: ${names.join('; ')}.`);
  }

  private escape(): void {
    if (this.gesture.selected || this.sequencer.queued.length > 0) this.options.say('Cancelled.');
    this.sequencer.queued.length = 0;
    this.gesture.cancel();
  }
}
