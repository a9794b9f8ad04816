import type { Account } from '../../../shared/match3/account.ts';
import type { BlastKind } from '../../../shared/match3/blasts.ts';
import { type Board, type Cell, cellsOf, cloneBoard } from '../../../shared/match3/board.ts';
import { applyMove, type Move } from '../../../shared/match3/moves.ts';
import { PACE } from '../../../shared/match3/pacing.ts';
import { applyStep, type StepAccount } from '../../../shared/match3/steps.ts';
import { colourOf, countedDown, Kind, kindOf, makeTile, type Tile } from '../../../shared/match3/tiles.ts';
import type { Hue } from '../../art/paint.ts';
import { hueOf, type Skin } from '../../art/tiles.ts';
import { ICE, showAftermath } from './aftermath.ts';
import { arrivals, FLIGHT, showBlast } from './blasts.ts';
import type { Effects } from './effects.ts';
import { fallDrawer } from './falling.ts';
import { centreOf, type Point } from './geometry.ts';
import type { TileSprites } from './sprites.ts';
import { arch, easeOut, mix, Timeline } from './timeline.ts';

/** Each part ends a little early, so that the frame which shows its end is still within the pace. */
const SLACK = 15;
const POP = 160;
/** By step, from the third. */
const CALL_OUTS = ['Bright!', 'Glowing!', 'Radiant!', 'Dazzling!', 'Lanternfall!'];
const FIRED_BY: Partial<Record<BlastKind, Kind>> = {
  row: Kind.whirlH,
  column: Kind.whirlV,
  burst: Kind.lantern,
};

/** Acts out accounts with the sprites. It decides nothing. */
export class Animator {
  readonly timeline = new Timeline();

  constructor(
    private readonly sprites: TileSprites,
    private readonly effects: Effects,
    private readonly skin: Skin,
  ) {}

  snap(board: Board): void {
    this.timeline.clear();
    this.effects.clear();
    this.sprites.show(board);
  }

  /** Carries a move's tiles between two distances from home. */
  slide(move: Move, from: number, to: number, done: () => void): void {
    const draw = (progress: number): void => this.sprites.pose(move, mix(from, to, easeOut(progress)));
    this.timeline.tween(0, PACE.move - SLACK, draw, done);
  }

  /** Shows all that follows the slide, and ends on `after`. */
  resolve(before: Board, { move, steps, shuffled }: Account, after: Board, done: () => void): void {
    const board = cloneBoard(before);
    applyMove(board, move);
    this.sprites.show(board);
    const next = (index: number): void => {
      if (index < steps.length) return this.step(board, steps[index], index + 1, () => next(index + 1));
      if (shuffled) return this.shuffle(after, done);
      this.reveal(board, after);
      done();
    };
    next(0);
  }

  /** Shows a board that follows another with no step between them. */
  reveal(before: Board, after: Board): void {
    this.sprites.show(after);
    showAftermath(this.effects, before, after);
  }

  private step(board: Board, step: StepAccount, number: number, done: () => void): void {
    const { timeline, sprites, effects } = this;
    const hitAt = this.fire(board, step);
    for (const cell of step.removed)
      timeline.after(hitAt.get(cell) ?? 0, () => this.pop(cell, board.tiles[cell]));
    for (const cell of step.cracked)
      timeline.after(hitAt.get(cell) ?? 0, () => this.crack(cell, board.tiles[cell]));

    const blasting = step.blasts.length > 0 ? PACE.blast : 0;
    timeline.after(blasting + POP / 2, () => this.cheer(board, step, number));
    // The extra millisecond lets the last pop end before its sprite is given a new face.
    timeline.after(blasting + POP + 1, () => {
      applyStep(board, step);
      sprites.show(board);
      for (const { cell, tile } of step.created)
        effects.swell('ring', centreOf(cell), this.hue(tile), 2.2, 380);
      timeline.tween(0, PACE.step - POP - SLACK, fallDrawer(sprites, board, step, effects.calm), done);
    });
  }

  /** Schedules a step's blasts, and returns when each cell is first hit. */
  private fire(board: Board, { blasts }: StepAccount): Map<Cell, number> {
    const { timeline, sprites } = this;
    const hitAt = new Map<Cell, number>();
    const lastStart = PACE.blast - FLIGHT;
    // A plain tile fires only when a rainbow has turned it into a special.
    const turned = blasts.filter(
      ({ kind, cell }) => kind in FIRED_BY && kindOf(board.tiles[cell]) === Kind.plain,
    );
    blasts.forEach((blast, index) => {
      const reached = hitAt.get(blast.cell) ?? 0;
      const start =
        turned.length > 0 && index > 0
          ? lastStart + (FLIGHT * index) / blasts.length / 2
          : Math.min(reached, lastStart);
      if (turned.includes(blast)) {
        const special = makeTile(colourOf(board.tiles[blast.cell]), FIRED_BY[blast.kind]);
        timeline.after(Math.min(reached, FLIGHT) / 3, () => sprites.setFace(blast.cell, special));
      }
      timeline.after(start, () => showBlast(this.effects, board, blast, this.skin));
      for (const [cell, flight] of arrivals(board, blast)) {
        hitAt.set(cell, Math.min(hitAt.get(cell) ?? PACE.blast, start + flight));
      }
    });
    for (const { cell } of turned) hitAt.set(cell, lastStart + FLIGHT / 3);
    return hitAt;
  }

  private pop(cell: Cell, tile: Tile): void {
    const at = centreOf(cell);
    const swelling = this.effects.calm ? 0 : 0.45;
    this.timeline.tween(0, POP, (progress) =>
      this.sprites.place(cell, at, 1 - progress ** 2 + swelling * arch(progress)),
    );
    this.effects.swell('glow', at, this.hue(tile), 1.3, 260);
    if (kindOf(tile) === Kind.frozen) this.effects.scatter('shard', at, ICE, 6, 1);
    else this.effects.scatter('spark', at, this.hue(tile), 4, 0.85);
  }

  private crack(cell: Cell, tile: Tile): void {
    this.sprites.setFace(cell, kindOf(tile) === Kind.frozen ? countedDown(tile) : tile);
    this.effects.scatter('shard', centreOf(cell), ICE, 7, 1);
    this.effects.swell('ring', centreOf(cell), ICE, 1.5, 260);
  }

  private cheer(board: Board, { removed, score }: StepAccount, number: number): void {
    if (score === 0) return;
    const mean = (axis: keyof Point): number =>
      removed.reduce((sum, cell) => sum + centreOf(cell)[axis], 0) / removed.length;
    const at = { x: mean('x'), y: mean('y') };
    const size = Math.min(0.85, 0.5 + score / 2000);
    // Clash is fought for health, and keeps no score.
    if (this.skin !== 'clash')
      this.effects.label(`+${score}`, at, size, 650, this.hue(board.tiles[removed[0]]));
    if (number < 3) return;
    const words = CALL_OUTS[Math.min(number - 3, CALL_OUTS.length - 1)];
    const clearOfScore = board.rows * (at.y < board.rows / 2 ? 0.72 : 0.28);
    this.effects.label(words, { x: board.columns / 2, y: clearOfScore }, 1, PACE.step + 60);
  }

  private shuffle(after: Board, done: () => void): void {
    const middle = { x: after.columns / 2, y: after.rows / 2 };
    const cells = cellsOf(after);
    this.effects.label('No moves: shuffle!', middle, 0.7, PACE.shuffle + 250);
    // Tiles spiral in to the middle, change there unseen, and spiral out.
    const spiral = (depth: number, way: number): void => {
      const angle = this.effects.calm ? 0 : way * 2.2 * depth;
      const reach = this.effects.calm ? 1 : 1 - 0.8 * depth;
      const [cos, sin] = [reach * Math.cos(angle), reach * Math.sin(angle)];
      for (const cell of cells) {
        const [x, y] = [centreOf(cell).x - middle.x, centreOf(cell).y - middle.y];
        this.sprites.place(
          cell,
          { x: middle.x + x * cos - y * sin, y: middle.y + x * sin + y * cos },
          1 - depth ** 3,
        );
      }
    };
    const half = (PACE.shuffle - SLACK) / 2;
    this.timeline.tween(
      0,
      half,
      (progress) => spiral(progress ** 2, 1),
      () => {
        this.sprites.show(after);
        this.timeline.tween(0, half, (progress) => spiral((1 - progress) ** 2, -1), done);
      },
    );
  }

  private hue(tile: Tile): Hue {
    return hueOf(colourOf(tile), this.skin);
  }
}
