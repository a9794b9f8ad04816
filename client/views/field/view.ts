import type * as Phaser from 'phaser';
import { FIELD_SIZE } from '../../../shared/bricks/geometry.ts';
import type { Rules } from '../../../shared/bricks/rules.ts';
import type { Run } from '../../../shared/bricks/run.ts';
import type { BricksSeat } from '../../../shared/modes/bricks-common.ts';
import type { Predictor } from '../../../shared/protocol/predictor.ts';
import { fieldBackground } from '../../art/bricks.ts';
import type { PlaySound } from '../../sound/sounds.ts';
import { Effects } from '../board/effects.ts';
import { type StageCallbacks, Stage } from '../stage.ts';
import { CELL, flourish, FLOURISH_HUES } from './flourishes.ts';
import { Follower, type Pose, predictPose } from './motion.ts';
import { Pieces } from './pieces.ts';
import { Signs } from './signs.ts';
import { Steering } from './steering.ts';

export interface FieldFrame {
  /** Identifies the field by match and seat. When it changes, the view redraws without animation. */
  key: string;
  seat: BricksSeat;
  /** Set only while the viewer is playing on this field. */
  predictor: Predictor<Run, number> | undefined;
  speed: number;
}

interface FieldOptions {
  rules: Rules;
  /** The element that accepts touch input for steering. */
  surface: HTMLElement;
  nameOf: (seat: number) => string;
  play: PlaySound;
}

/** Draws one brick field. The viewer's own field is predicted, and any other follows the server's confirmed state. */
export class FieldView {
  private readonly stage: Stage;
  private readonly steering: Steering;
  private shown: { frame: FieldFrame; follower: Follower } | undefined;
  private readonly parent: HTMLElement;
  private readonly options: FieldOptions;

  constructor(parent: HTMLElement, options: FieldOptions) {
    this.parent = parent;
    this.options = options;
    this.stage = new Stage(parent, (scene) => this.build(scene));
    const { canvas, signal } = this.stage;
    canvas.style.background = fieldBackground();
    this.steering = new Steering(canvas, options.surface, () => !!this.shown?.frame.predictor, signal);
  }

  show(frame: FieldFrame): void {
    const { shown } = this;
    const follows = shown?.frame.key === frame.key && !shown.frame.predictor;
    this.shown = { frame, follower: follows ? shown.follower : new Follower(this.options.rules, frame.seat) };
    this.shown.follower.see(frame.seat);
    this.stage.wake();
  }

  destroy(): void {
    this.stage.destroy();
  }

  private build(scene: Phaser.Scene): StageCallbacks {
    const layer = scene.add.container().setScale(1 / CELL);
    const signs = new Signs(scene, layer, this.options.rules, this.options.nameOf);
    const pieces = new Pieces(scene, layer);
    const effects = new Effects(scene, this.options.play);
    this.stage.prepare(effects.preparations(['glow', 'shard', 'spark'], FLOURISH_HUES));
    const cells = FIELD_SIZE / CELL;
    return {
      resize: (width, height) => {
        scene.cameras.main
          .setSize(width, height)
          .setZoom(width / cells)
          .centerOn(cells / 2, cells / 2);
      },
      update: (realMs) => {
        if (!this.shown) return false;
        const { frame, follower } = this.shown;
        effects.speed = frame.speed;
        const elapsed = realMs * frame.speed;
        effects.timeline.advance(elapsed);
        const onTick = (run: Run): void => {
          if (!this.stage.stalled) flourish(effects, run);
        };
        const pose = frame.predictor
          ? predictPose(frame.predictor, this.options.rules, (run) => this.steering.targetFor(run), onTick)
          : follower.advance(elapsed, onTick);
        pieces.draw(pose, elapsed, effects);
        signs.draw(pose.run);
        this.report(pose);
        return frame.predictor !== undefined || follower.moving || effects.timeline.busy;
      },
    };
  }

  /** Writes the drawn state to the `data-drawn` attribute, for tests and other code that cannot read a canvas. */
  private report({ run, ball, paddle, width }: Pose): void {
    const [x, y] = [ball.x, ball.y].map(Math.round);
    this.parent.dataset.drawn = JSON.stringify({ tick: run.tick, x, y, paddle, width, score: run.score });
  }
}
