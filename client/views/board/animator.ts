import type { BlastKind } from '../../../shared/match3/blasts.ts';
import { type Board, type Cell, cloneBoard } from '../../../shared/match3/board.ts';
import type { MoveSteps } from '../../../shared/match3/move-steps.ts';
import { applyMove, type Move } from '../../../shared/match3/moves.ts';
import { PACE } from '../../../shared/match3/pacing.ts';
import { applyStep, type VisibleStep } from '../../../shared/match3/steps.ts';
import { colourOf, countedDown, Kind, kindOf, makeTile, type Tile } from '../../../shared/match3/tiles.ts';
import type { Hue } from '../../art/paint.ts';
import { hueOf, type Skin } from '../../art/tiles.ts';
import { ICE, showAftermath } from './aftermath.ts';
import { arrivals, FLIGHT, showBlast } from './blasts.ts';
import { cheer } from './cheers.ts';
import { showCombination } from './combinations.ts';
import type { Effects } from './effects.ts';
import { fallDrawer, LANDING } from './falling.ts';
import { centreOf } from './geometry.ts';
import { drawSpiral } from './shuffling.ts';
import type { TileSprites } from './sprites.ts';
import { arch, easeOut, mix, Timeline } from './timeline.ts';

/** Each phase ends this many milliseconds early, so that its last frame is drawn within the time set by `PACE`. */
const SLACK = 15;
const POP = 160;
const FEW_TILES = 16;
const FIRED_BY: Partial<Record<BlastKind, Kind>> = {
  row: Kind.whirlH,
  column: Kind.whirlV,
  burst: Kind.lantern,
};

/** Animates a move's steps with the sprites. `MoveSequencer` decides what to animate and when. */
export class Animator {
  readonly timeline = new Timeline();
  private readonly sprites: TileSprites;
  private readonly effects: Effects;
  private readonly skin: Skin;

  constructor(sprites: TileSprites, effects: Effects, skin: Skin) {
    this.sprites = sprites;
    this.effects = effects;
    this.skin = skin;
  }

  snap(board: Board): void {
    this.timeline.clear();
    this.effects.clear();
    this.sprites.show(board);
  }

  /** Slides a move's tiles from one offset to another, measured in cells from their starting positions. */
  slide(move: Move, from: number, to: number, done: () => void): void {
    const draw = (progress: number): void => this.sprites.pose(move, mix(from, to, easeOut(progress)));
    this.timeline.tween(0, PACE.move - SLACK, draw, done);
  }

  /** Animates everything that follows the slide, and ends on the board `after`. */
  resolve(before: Board, { move, steps, shuffled }: MoveSteps, after: Board, done: () => void): void {
    const board = cloneBoard(before);
    applyMove(board, move);
    this.sprites.show(board);
    showCombination(this.effects, board, move);
    const next = (index: number): void => {
      if (index < steps.length) return this.step(board, steps[index], index + 1, () => next(index + 1));
      if (shuffled) return this.shuffle(after, done);
      this.reveal(board, after);
      done();
    };
    next(0);
  }

  /** Shows a board immediately, with effects for any new ice and for bombs. */
  reveal(before: Board, after: Board): void {
    this.sprites.show(after);
    showAftermath(this.effects, before, after);
  }

  private step(board: Board, step: VisibleStep, number: number, done: () => void): void {
    const { timeline, sprites, effects } = this;
    const hitAt = this.fire(board, step);
    effects.play('match', number - 1);
    for (const cell of step.removed)
      timeline.after(hitAt.get(cell) ?? 0, () =>
        this.pop(cell, board.tiles[cell], step.removed.length <= FEW_TILES),
      );
    for (const cell of step.cracked)
      timeline.after(hitAt.get(cell) ?? 0, () => this.crack(cell, board.tiles[cell]));

    const blasting = step.blasts.length > 0 ? PACE.blast : 0;
    timeline.after(blasting + POP / 2, () => cheer(effects, board, step, number, this.skin));
    // The extra millisecond lets the last pop end before its sprite gets a new texture.
    timeline.after(blasting + POP + 1, () => {
      applyStep(board, step);
      sprites.show(board);
      for (const { cell, tile } of step.created) {
        effects.swell('rays', centreOf(cell), this.hue(tile), 2.4, 420, 0.1);
        effects.play('create');
      }
      const falling = PACE.step - POP - SLACK;
      timeline.after(falling * (1 - LANDING), () => effects.play('land'));
      timeline.tween(0, falling, fallDrawer(sprites, board, step, effects.calm), done);
    });
  }

  /** Schedules a step's blasts, and returns when each cell is first hit. */
  private fire(board: Board, { blasts }: VisibleStep): Map<Cell, number> {
    const { timeline, sprites } = this;
    const hitAt = new Map<Cell, number>();
    const lastStart = PACE.blast - FLIGHT;
    // A blast from a plain tile means that a rainbow turned it into a special.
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
      timeline.after(start, () => showBlast(this.effects, board, blast, this.skin, blasts.length));
      for (const [cell, flight] of arrivals(board, blast)) {
        hitAt.set(cell, Math.min(hitAt.get(cell) ?? PACE.blast, start + flight));
      }
    });
    for (const { cell } of turned) hitAt.set(cell, lastStart + FLIGHT / 3);
    return hitAt;
  }

  /** Removes a tile. It swells and glows only if `few` are removed, because a whole board of glows would be a flash. */
  private pop(cell: Cell, tile: Tile, few: boolean): void {
    const at = centreOf(cell);
    const { effects, sprites } = this;
    this.timeline.tween(0, POP, (progress) =>
      effects.calm
        ? sprites.fade(cell, 1 - progress)
        : sprites.place(cell, at, 1 - progress ** 2 + (few ? 0.45 : 0) * arch(progress)),
    );

    if (few) effects.swell('glow', at, this.hue(tile), 1.4, 260);
    effects.scatter('shard', at, kindOf(tile) === Kind.frozen ? ICE : this.hue(tile), few ? 5 : 2, 0.9);
    if (few && kindOf(tile) === Kind.multiplier) effects.label('×2', { x: at.x, y: at.y - 0.7 }, 0.55, 600);
  }

  private crack(cell: Cell, tile: Tile): void {
    this.sprites.setFace(cell, kindOf(tile) === Kind.frozen ? countedDown(tile) : tile);
    this.effects.scatter('shard', centreOf(cell), ICE, 7, 1);
    this.effects.swell('ring', centreOf(cell), ICE, 1.5, 260);
    this.effects.play('crack');
  }

  /** Spirals the tiles in to the middle, swaps in the new board while they are invisible, and spirals them out. */
  private shuffle(after: Board, done: () => void): void {
    const { timeline, sprites, effects } = this;
    effects.label('No moves: shuffle!', { x: after.columns / 2, y: after.rows / 2 }, 0.7, PACE.shuffle + 250);
    effects.play('shuffle');
    const half = (PACE.shuffle - SLACK) / 2;
    const inward = (progress: number): void => drawSpiral(sprites, after, progress ** 2, 1, effects.calm);
    const outward = (progress: number): void =>
      drawSpiral(sprites, after, (1 - progress) ** 2, -1, effects.calm);
    timeline.tween(0, half, inward, () => {
      sprites.show(after);
      timeline.tween(0, half, outward, done);
    });
  }

  private hue(tile: Tile): Hue {
    return hueOf(colourOf(tile), this.skin);
  }
}
