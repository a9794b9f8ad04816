import { speedOf, SPEED } from '../bricks/ball.ts';
import { type Field, isLost, stepField } from '../bricks/field.ts';
import { BALL_RADIUS, BRICK, clamp, FIELD_SIZE, RESTING_Y, ROWS } from '../bricks/geometry.ts';
import { moveToward } from '../bricks/moves.ts';
import { copyRun, type Run } from '../bricks/run.ts';
import type { Skill } from '../game/mode.ts';
import type { Random } from '../game/random.ts';

/**
 * `maxError` is the largest aiming error in pixels, at the slowest ball speed. `pace` is paddle speed in pixels a tick.
 */
const HANDLING: Record<Skill, { maxError: number; pace: number }> = {
  easy: { maxError: 90, pace: 10 },
  medium: { maxError: 58, pace: 18 },
  hard: { maxError: 120, pace: 30 },
};
/** Below this line there are no bricks, so only the side walls can deflect a falling ball. */
const OPEN_Y = BRICK.top + ROWS * BRICK.height + BALL_RADIUS;
/** The paddle positions that a `hard` bot tries, in pixels from the ball's landing point. */
const OFFSETS = [-40, -33, -26, -19, -12, -5, 5, 12, 19, 26, 33, 40];
const LOOKAHEAD_TICKS = 360;
/** On one return in this many, a `hard` bot aims with a random error, so that it can be beaten. */
const LAPSE_ODDS = 25;

/**
 * Creates a bot that returns its target paddle position on each tick. `easy` and `medium` only try to get under the
 * ball. `hard` simulates a return from each of `OFFSETS`, and chooses the best.
 */
export function makePilot(skill: Skill, random: Random): (run: Run) => number {
  const { maxError, pace } = HANDLING[skill];
  let offset: number | undefined;
  return (run) => {
    if (!isComing(run)) offset = undefined;
    else
      offset ??=
        skill === 'hard' && random.below(LAPSE_ODDS) > 0
          ? bestOffset(run, random)
          : misjudge(run, maxError, random);
    const rest = run.serveTicks > 0 ? FIELD_SIZE / 2 : (run.x + FIELD_SIZE / 2) / 2;
    const target = offset === undefined ? rest : landingOf(run) + offset;
    return clamp(target, run.paddle - pace, run.paddle + pace);
  };
}

function isComing({ y, vy }: Field): boolean {
  return vy > 0 && y > OPEN_Y;
}

/** Where the ball will reach the paddle's height, after any bounces off the side walls. */
function landingOf({ x, y, vx, vy }: Field): number {
  const span = FIELD_SIZE - 2 * BALL_RADIUS;
  const unfolded = Math.abs(x - BALL_RADIUS + (vx * Math.max(RESTING_Y - y, 0)) / vy) % (2 * span);
  return BALL_RADIUS + span - Math.abs(span - unfolded);
}

/** Returns a random aiming error. Small errors are more likely than large ones, and errors grow with ball speed. */
function misjudge(run: Run, maxError: number, random: Random): number {
  return ((random.below(maxError + 1) - random.below(maxError + 1)) * speedOf(run)) / SPEED.least;
}

function bestOffset(run: Run, random: Random): number {
  const shift = random.below(7) - 3;
  const worths = OFFSETS.map((offset) => worthOfReturn(copyRun(run), offset + shift));
  return OFFSETS[worths.indexOf(Math.max(...worths))] + shift;
}

/** Simulates a return, and rates it by points per tick until the ball comes back down. Hits earn a small bonus. */
function worthOfReturn(field: Field, offset: number): number {
  const { score } = field;
  let hits = 0;
  let ticks = 0;
  for (let returned = false; ticks < LOOKAHEAD_TICKS && field.left > 0; ticks++) {
    if (returned && isComing(field)) break;
    stepField(field, field.paddle + (returned ? 0 : moveToward(field, landingOf(field) + offset)));
    if (isLost(field)) return -1;
    returned ||= field.vy < 0;
    if (field.idleTicks === 0) hits++;
  }
  return (field.score - score + 4 * hits) / (ticks + 60);
}
