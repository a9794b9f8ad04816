import type * as Phaser from 'phaser';
import { type Board, cellOf, type Position } from '../../../shared/match3/board.ts';
import { isSwap, type Move } from '../../../shared/match3/moves.ts';
import { previewShift, type Shift } from '../../../shared/match3/shifts.ts';
import { centreOf, DEPTH, lineLength, type Point, travelOf } from './geometry.ts';

export interface Marks {
  cursor?: Position;
  selected?: Position;
  held?: Shift;
  hint?: Move;
  queued: readonly Move[];
  /** Whether the board is at rest. Only then can the preview show whether a dragged line makes a match. */
  resting: boolean;
}

interface Box extends Point {
  width: number;
  height: number;
}

const INK = 0x0d1030;
const WHITE = 0xffffff;
const GOLD = 0xffc857;
const MATCH = 0x6df0a0;
const MISS = 0xb9b6d6;
const QUEUED = 0x8fdcff;

/** A list of polylines. Each is given as x, y, x, y…, in cells from the glyph's centre. */
type Glyph = number[][];
const TICK: Glyph = [[-0.12, 0, -0.03, 0.1, 0.13, -0.1]];
const CROSS: Glyph = [
  [-0.09, -0.09, 0.09, 0.09],
  [0.09, -0.09, -0.09, 0.09],
];
const CLOCK: Glyph = [[0, -0.13, 0, 0.01, 0.1, 0.06]];
const ARROW: Glyph = [
  [-0.12, 0, 0.12, 0],
  [0.03, -0.1, 0.13, 0, 0.03, 0.1],
];
const BOTH_WAYS: Glyph = [
  [-0.05, -0.09, -0.14, 0, -0.05, 0.09],
  [0.05, -0.09, 0.14, 0, 0.05, 0.09],
];
const CORNER: Glyph = [[-0.45, -0.2, -0.45, -0.45, -0.2, -0.45]];

/** Draws the cursor, selection, hint, queue and shift preview. Each differs in shape as well as in colour. */
export class Markers {
  private readonly under: Phaser.GameObjects.Graphics;
  private readonly over: Phaser.GameObjects.Graphics;

  constructor(scene: Phaser.Scene) {
    this.under = scene.add.graphics().setDepth(DEPTH.underlay);
    this.over = scene.add.graphics().setDepth(DEPTH.marker);
  }

  draw(board: Board, { cursor, selected, held, hint, queued, resting }: Marks): void {
    this.under.clear();
    this.over.clear();
    if (hint && resting && !held) this.hint(board, hint);
    for (const move of queued) this.badge(middleOf(this.frame(boxOf(board, move), QUEUED)), QUEUED, CLOCK);
    if (held) this.preview(board, held, resting);
    else if (selected) this.frame(boxOf(board, { from: selected, to: selected }), WHITE);
    if (cursor && !held) {
      for (const [colour, width] of [
        [INK, 0.13],
        [GOLD, 0.07],
      ]) {
        for (let turn = 0; turn < 4; turn++)
          this.stroke(centreOf(cellOf(cursor)), CORNER, colour, width, turn);
      }
    }
  }

  private hint(board: Board, move: Move): void {
    const box = this.frame(boxOf(board, move), GOLD);
    const turn = box.height > box.width ? 1 : 0;
    if (isSwap(move)) return this.badge(middleOf(box), GOLD, BOTH_WAYS, turn);
    // Draw one arrow for each cell that the line should travel.
    const travel = travelOf(board, move);
    const first = Math.floor((lineLength(board, move.axis) - Math.abs(travel)) / 2) + 1;
    for (let along = first; along < first + Math.abs(travel); along++) {
      const at = { ...middleOf(box), [turn === 0 ? 'x' : 'y']: along };
      this.badge(at, GOLD, ARROW, turn + (travel < 0 ? 2 : 0));
    }
  }

  private preview(board: Board, held: Shift, resting: boolean): void {
    const offset = Math.round(held.offset);
    const matches = resting && previewShift(board, { ...held, offset });
    const [colour, glyph] = !resting ? [QUEUED, CLOCK] : matches ? [MATCH, TICK] : [MISS, CROSS];
    const box = this.frame(boxOf(board, held), colour, matches ? 0.09 : 0.04);
    if (offset === 0) return;
    // Draw the badge beside both ends of the line, so that a finger cannot hide it.
    const beside = held.index === 0 ? 1.1 : held.index - 0.1;
    for (const along of [0.3, Math.max(box.width, box.height) - 0.3]) {
      this.badge(held.axis === 'row' ? { x: along, y: beside } : { x: beside, y: along }, colour, glyph);
    }
  }

  private frame(box: Box, colour: number, thickness = 0.05): Box {
    const shape = [box.x + 0.04, box.y + 0.04, box.width - 0.08, box.height - 0.08, 0.16] as const;
    this.under.fillStyle(colour, 0.25).fillRoundedRect(...shape);
    this.over.lineStyle(thickness, colour).strokeRoundedRect(...shape);
    return box;
  }

  private badge(at: Point, colour: number, glyph: Glyph, quarterTurns = 0): void {
    this.over.fillStyle(INK).fillCircle(at.x, at.y, 0.27).fillStyle(colour).fillCircle(at.x, at.y, 0.23);
    this.stroke(at, glyph, INK, 0.06, quarterTurns);
  }

  private stroke(at: Point, glyph: Glyph, colour: number, width: number, quarterTurns: number): void {
    const { over } = this;
    over
      .save()
      .translateCanvas(at.x, at.y)
      .rotateCanvas((quarterTurns * Math.PI) / 2)
      .lineStyle(width, colour);
    for (const points of glyph) {
      over.beginPath().moveTo(points[0], points[1]);
      for (let index = 2; index < points.length; index += 2) over.lineTo(points[index], points[index + 1]);
      over.strokePath();
    }
    over.restore();
  }
}

function boxOf({ rows, columns }: Board, move: Move): Box {
  if (!isSwap(move)) {
    return move.axis === 'row'
      ? { x: 0, y: move.index, width: columns, height: 1 }
      : { x: move.index, y: 0, width: 1, height: rows };
  }
  const { from, to } = move;
  return {
    x: Math.min(from[1], to[1]),
    y: Math.min(from[0], to[0]),
    width: Math.abs(from[1] - to[1]) + 1,
    height: Math.abs(from[0] - to[0]) + 1,
  };
}

function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
