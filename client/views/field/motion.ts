import { moveToward, unpackMove } from '../../../shared/bricks/moves.ts';
import { widthOf } from '../../../shared/bricks/paddle.ts';
import type { Rules } from '../../../shared/bricks/rules.ts';
import { copyRun, isOver, type Run, stepRun } from '../../../shared/bricks/run.ts';
import { restoreRun } from '../../../shared/bricks/snapshot.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/ticks.ts';
import type { BricksSeat } from '../../../shared/modes/bricks-common.ts';
import type { Predictor } from '../../../shared/protocol/predictor.ts';
import { mix } from '../board/timeline.ts';

/** A run at an instant between two ticks. */
export interface Pose {
  run: Run;
  ball: { x: number; y: number };
  paddle: number;
  width: number;
}

/** A `Follower` buffers ticks. It slows down below `least`, speeds up above `most`, and jumps above `limit`. */
const RESERVE = { least: 18, most: 42, limit: 180 };

/** The pose that is `fraction` of the way through the tick in which the paddle makes this move. */
function poseOf(run: Run, move: number, fraction: number, rules: Rules): Pose {
  const next = copyRun(run);
  if (!isOver(run, rules)) stepRun(next, move, rules);
  // If the next tick resets the ball for a serve, keep it on its course so that it does not slide to the paddle.
  const flown = { x: run.x + run.vx / TICKS_PER_SECOND, y: run.y + run.vy / TICKS_PER_SECOND };
  const { x, y } = next.serveTicks > run.serveTicks ? flown : next;
  return {
    run,
    ball: { x: mix(run.x, x, fraction), y: mix(run.y, y, fraction) },
    paddle: mix(run.paddle, next.paddle, fraction),
    width: widthOf(run),
  };
}

/** The pose of the player's own field. It extends into the next tick, so the paddle responds in the same frame. */
export function predictPose(
  predictor: Predictor<Run, number>,
  rules: Rules,
  targetFor: (run: Run) => number,
  onTick: (run: Run) => void,
): Pose {
  predictor.advance(targetFor, onTick);
  const { field, fraction } = predictor;
  return poseOf(field, moveToward(field, targetFor(field)), fraction, rules);
}

/** Animates another player's field. Views arrive in bursts, so it replays the ticks between them after a delay. */
export class Follower {
  private run: Run;
  private fraction = 0;
  /** The packed paddle moves, one for each tick from `run` to the latest view. */
  private moves = '';
  private views: BricksSeat[] = [];
  private readonly rules: Rules;

  constructor(rules: Rules, first: BricksSeat) {
    this.rules = rules;
    this.run = restoreRun(first);
  }

  get moving(): boolean {
    return this.moves !== '';
  }

  /** Buffers a new view. It jumps straight to the view if ticks are missing or the buffer would be too long. */
  see(seat: BricksSeat): void {
    const added = seat.tick - this.run.tick - this.moves.length;
    const follows = added >= 0 && added <= seat.trail.length && seat.tick - this.run.tick <= RESERVE.limit;
    if (follows && seat.tick > this.run.tick) {
      this.moves += seat.trail.slice(seat.trail.length - added);
      this.views.push(seat);
    } else {
      this.run = restoreRun(seat);
      this.moves = '';
      this.views = [];
    }
  }

  advance(elapsedMs: number, onTick?: (run: Run) => void): Pose {
    const reserve = this.moves.length;
    const rate = reserve < RESERVE.least ? 0.88 : reserve > RESERVE.most ? 1.15 : 1;
    for (this.fraction += ticksIn(elapsedMs) * rate; this.fraction >= 1 && this.moving; this.fraction--) {
      stepRun(this.run, unpackMove(this.moves[0]), this.rules);
      this.moves = this.moves.slice(1);
      onTick?.(this.run);
      // Restore from each view, because moves alone do not give a new level's power-ups or incoming attacks.
      while (this.views[0]?.tick === this.run.tick) this.run = restoreRun(this.views.shift()!);
    }
    if (!this.moving) this.fraction = 0;
    return poseOf(this.run, this.moving ? unpackMove(this.moves[0]) : 0, this.fraction, this.rules);
  }
}
