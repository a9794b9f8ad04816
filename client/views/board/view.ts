import type * as Phaser from 'phaser';
import { cellsOf } from '../../../shared/match3/board.ts';
import type { Move } from '../../../shared/match3/moves.ts';
import { unpackBoard } from '../../../shared/match3/notation.ts';
import { COLOURS, NO_COLOUR } from '../../../shared/match3/tiles.ts';
import { hueOf } from '../../art/tiles.ts';
import { TilePictures } from '../pictures.ts';
import { type StageCallbacks, Stage } from '../stage.ts';
import { styleTray } from '../tray.ts';
import { ICE } from './aftermath.ts';
import { Animator } from './animator.ts';
import type { BoardFrame, BoardOptions } from './contract.ts';
import { Effects } from './effects.ts';
import type { Gesture } from './gesture.ts';
import { Grid } from './grid.ts';
import { Input } from './input.ts';
import type { Light } from './lights.ts';
import { Markers } from './markers.ts';
import { newcomers } from './newcomers.ts';
import { MoveSequencer } from './sequencer.ts';
import { ShiftGesture } from './shifting.ts';
import { TileSprites } from './sprites.ts';
import { SwapGesture } from './swapping.ts';

export type { BoardFrame, BoardOptions };

const LIGHTS: Record<BoardOptions['moves'], Light[]> = {
  shift: ['glow', 'shard', 'spark'],
  swap: ['glow', 'shard', 'spark', 'beam', 'ring', 'rays', 'swirl'],
};

/** The objects that are created once Phaser has booted. */
interface Scenery {
  sprites: TileSprites;
  effects: Effects;
  animator: Animator;
  markers: Markers;
}

/** The objects that are created once Phaser has booted and the first frame has arrived. */
interface Controls {
  sequencer: MoveSequencer;
  gesture: Gesture;
  input: Input;
}

/** Draws a feed of match-3 frames in its parent, and reports the moves made on them. */
export class BoardView {
  private readonly stage: Stage;
  private readonly pictures: TilePictures;
  private readonly grid: Grid;
  private scenery: Scenery | undefined;
  private controls: Controls | undefined;
  private frame: BoardFrame | undefined;
  private hint: Move | undefined;
  private speed = 1;
  /** Whether the last refresh drew a dragged line out of place, so that its sprites may need resetting. */
  private posed = false;
  private readonly parent: HTMLElement;
  private readonly options: BoardOptions;

  constructor(parent: HTMLElement, options: BoardOptions) {
    this.parent = parent;
    this.options = options;
    // Make the board focusable. `Input` then forwards the focus to the cursor's cell.
    parent.tabIndex = -1;
    this.grid = new Grid(options);
    this.pictures = new TilePictures(options.skin, () => this.refresh());
    this.stage = new Stage(parent, (scene) => this.build(scene));
    this.stage.canvas.ariaHidden = 'true';
    parent.append(this.grid.element);
    document.addEventListener('visibilitychange', () => this.controls?.sequencer.snap(), {
      signal: this.stage.signal,
    });
  }

  show(frame: BoardFrame): void {
    if (this.stage.signal.aborted) return;
    const previous = this.frame;
    this.frame = frame;
    if (frame.board !== previous?.board) this.prepare(frame);
    // Disable touch scrolling once the viewer can move. Spectators can still scroll the page by dragging the board.
    if (frame.canMove) this.parent.style.touchAction = 'none';
    this.parent.style.cursor = frame.canMove ? 'pointer' : '';

    if (!this.controls) return this.start();
    if (!frame.canMove || frame.key !== previous?.key) this.controls.input.cancel();
    if (frame.key !== previous?.key) this.hint = undefined;
    this.controls.sequencer.receive(frame);
    if (frame.canMove) this.offerFocus();
  }

  setHint(move: Move | undefined): void {
    this.hint = move;
    this.refresh();
  }

  setSpeed(factor: number): void {
    this.speed = factor;
  }

  destroy(): void {
    this.controls?.sequencer.stop();
    this.controls = this.scenery = undefined;
    this.stage.destroy();
    this.grid.element.remove();
    delete this.parent.dataset.drawn;
  }

  private prepare(frame: BoardFrame): void {
    const board = unpackBoard(frame.board);
    for (const cell of cellsOf(board)) this.pictures.load(board.tiles[cell]);
    this.grid.show(board);
    styleTray(this.stage.canvas, board);
    this.stage.canvas.style.boxShadow = '0 0 0 2px #b98a3e';
  }

  private build(scene: Phaser.Scene): StageCallbacks {
    const sprites = new TileSprites(scene, this.pictures);
    const hues = [...COLOURS.keys(), NO_COLOUR].map((colour) => hueOf(colour, this.options.skin));
    const effects = new Effects(
      scene,
      // Sounds are skipped while the board is catching up, as after a stall or while a replay's slider is dragged.
      (sound, rise) =>
        !this.stage.stalled && this.controls?.sequencer.rate === 1 && this.options.play(sound, rise),
    );
    const animator = new Animator(sprites, effects, this.options.skin);
    this.scenery = { sprites, effects, animator, markers: new Markers(scene) };
    return {
      resize: (width, height) => {
        sprites.resize(width, height);
        this.start();
        const tiles = newcomers(this.options.moves);
        this.stage.prepare([
          // Load all the images in one task, because the board is redrawn each time loading finishes.
          () => tiles.forEach((tile) => this.pictures.load(tile)),
          ...effects.preparations(LIGHTS[this.options.moves], [...hues, ICE]),
          ...tiles.map((tile) => () => void sprites.textureOf(tile)),
        ]);
      },
      update: (elapsedMs) => {
        effects.speed = this.speed * (this.controls?.sequencer.rate ?? 1);
        const elapsed = elapsedMs * effects.speed;
        effects.timeline.advance(elapsed);
        animator.timeline.advance(elapsed);
        return animator.timeline.busy || effects.timeline.busy;
      },
    };
  }

  private start(): void {
    const { scenery, frame, options } = this;
    if (!scenery || !frame || this.controls) return;
    const sequencer = new MoveSequencer(frame, scenery.animator, options, () => this.refresh());
    const gesture = new (options.moves === 'swap' ? SwapGesture : ShiftGesture)(sequencer, options);
    const input = new Input(this.parent, this.grid, gesture, sequencer, options);
    this.controls = { sequencer, gesture, input };
    input.listen(this.stage.signal, () => this.refresh());
    sequencer.snap();
    if (frame.canMove) this.offerFocus();
  }

  /** Focuses the grid unless another control has the focus, so that the player can use the keyboard at once. */
  private offerFocus(): void {
    if (document.activeElement?.contains(this.parent)) this.grid.focus();
  }

  private refresh(): void {
    if (!this.scenery || !this.controls) return;
    const { sprites, markers } = this.scenery;
    const { board, resting, queued } = this.controls.sequencer;
    const { selected, held } = this.controls.gesture;
    if (resting && (held || this.posed)) sprites.show(board);
    if (resting && held) sprites.pose(held, held.offset);
    this.posed = held !== undefined;
    this.grid.select(selected);
    markers.draw(board, {
      cursor: this.controls.input.cursor,
      selected,
      held,
      hint: this.hint,
      queued,
      resting,
    });

    if (resting && !held && this.pictures.loaded) this.parent.dataset.drawn = sprites.readBack();
    else delete this.parent.dataset.drawn;
    this.stage.wake();
  }
}
