import { makeField, stepField } from '../../../shared/bricks/field.ts';
import { parseLayout } from '../../../shared/bricks/layout.ts';
import { STANDARD_RULES } from '../../../shared/bricks/rules.ts';
import { stepRun } from '../../../shared/bricks/run.ts';

export const EMPTY = '............';
/** A layout with one brick out of the way, because a layout cannot be empty. */
export const CORNER = ['9...........'];
export const RULES = { ...STANDARD_RULES, seconds: 3600, lives: 3 };

export const rulesWith = (layouts, changes = {}) => ({
  ...RULES,
  finaleBricks: 0,
  levels: layouts.map((layout) => ({ name: 'Test', layout })),
  ...changes,
});

export const fieldWith = (ball, layout = CORNER, paddle = 360) =>
  makeField(parseLayout(layout), { x: 360, y: 500, vx: 0, vy: 480, ...ball }, paddle);

export const speed = ({ vx, vy }) => Math.hypot(vx, vy);
/** Degrees to the right of straight up. */
export const heading = ({ vx, vy }) => (Math.atan2(vx, -vy) * 180) / Math.PI;
export const types = ({ events }) => events.map((event) => event.type);

/** Steps with the paddle still until the event happens, and returns how many ticks that took. */
export function stepUntil(field, type) {
  for (let ticks = 1; ticks <= 1000; ticks++) {
    stepField(field, field.paddle);
    if (types(field).includes(type)) return ticks;
  }
  throw new Error(`No ${type} came.`);
}

/** Runs some ticks with the ball held in open space. */
export function wait(field, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    Object.assign(field, { x: 360, y: 500, vx: 0, vy: -480 });
    stepField(field, field.paddle);
  }
}

/** Puts the ball below a brick in row 0, one tick from hitting it. */
export const aimAt = (field, column) =>
  Object.assign(field, { x: 60 * column + 30, y: 108, vx: 0, vy: -480 });

export function strike(field, column) {
  aimAt(field, column);
  stepField(field, field.paddle);
}

export function serve(run, rules) {
  while (run.serveTicks > 0) stepRun(run, 0, rules, 'seed');
}
