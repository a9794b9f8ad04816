import { speedOf, SPEED } from '../bricks/ball.ts';
import { type Field, isLost, stepField } from '../bricks/field.ts';
import { BALL_RADIUS, BRICK, clamp, FIELD_SIZE, RESTING_Y, ROWS } from '../bricks/geometry.ts';
import { moveToward } from '../bricks/moves.ts';
import { copyRun, type Run } from '../bricks/run.ts';
import type { Skill } from '../game/mode.ts';
import type { Random } from '../game/random.ts';

/** `slip` is the most by which it misjudges the slowest ball, and `pace` is in pixels a tick. */
const HANDS: Record<Skill, { slip: number; pace: number }> = {
  easy: { slip: 90, pace: 10 },
  medium: { slip: 58, pace: 18 },
  hard: { slip: 120, pace: 30 },
};
/** Below this line nothing but the walls can turn the ball. */
const OPEN_Y = BRICK.top + ROWS * BRICK.height + BALL_RADIUS;
/** Where on the paddle a `hard` bot thinks of taking the ball. */
const OFFSETS = [-40, -33, -26, -19, -12, -5, 5, 12, 19, 26, 33, 40];
const LOOKAHEAD_TICKS = 360;
/** A `hard` bot guesses at one return in this many, so that it can be beaten. */
const LAPSE_ODDS = 25;

/**
 * Says where it wants the paddle on each tick. `easy` and `medium` only try to be under the ball. `hard` plays
 * out a dozen returns, and takes the best.
 */
export function makePilot(skill: Skill, random: Random): (run: Run) => number {
  const { slip, pace } = HANDS[skill];
  let offset: number | undefined;
  return (run) => {
    if (!isComing(run)) offset = undefined;
    else
      offset ??=
        skill === 'hard' && random.below(LAPSE_ODDS) > 0
          ? bestOffset(run, random)
          : misjudge(run, slip, random);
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

/** Small errors are commoner than large ones, and all grow with the ball's speed. */
function misjudge(run: Run, slip: number, random: Random): number {
  return ((random.below(slip + 1) - random.below(slip + 1)) * speedOf(run)) / SPEED.least;
}

function bestOffset(run: Run, random: Random): number {
  const shift = random.below(7) - 3;
  const worths = OFFSETS.map((offset) => worthOfReturn(copyRun(run), offset + shift));
  return OFFSETS[worths.indexOf(Math.max(...worths))] + shift;
}

/** Points a tick until the ball comes down again, with a little for mere hits. */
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
