export interface Ball {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

export const SPEED = { least: 480, most: 840 } as const;
/** The largest angle from vertical at which the ball may travel, in degrees. */
export const WIDEST_ANGLE = 75;
const NUDGE_DEGREES = 7;
/** A tolerance, so that floating-point error does not count as exceeding a limit. */
const SLACK = 1e-9;

/** The sine of an angle from −90° to 90°. `Math.sin` differs between engines, which would make replays diverge. */
export function sine(degrees: number): number {
  const angle = (degrees * Math.PI) / 180;
  let series = 1;
  for (let power = 19; power > 1; power -= 2) series = 1 - (series * angle * angle) / (power * (power - 1));
  return angle * series;
}

function cosineFrom(sin: number): number {
  return Math.sqrt(1 - sin * sin);
}

const MOST_ACROSS = sine(WIDEST_ANGLE);
const LEAST_RISE = cosineFrom(MOST_ACROSS);

export function speedOf({ vx, vy }: Ball): number {
  return Math.sqrt(vx * vx + vy * vy);
}

/** Sends the ball upward, at an angle to the right of straight up. */
export function launch(ball: Ball, degrees: number, speed: number): void {
  const across = sine(degrees);
  ball.vx = speed * across;
  ball.vy = -speed * cosineFrom(across);
}

/** Brings the ball's speed and angle within their limits. A ball that is already within them is unchanged. */
export function regulate(ball: Ball): void {
  const speed = speedOf(ball);
  if (speed < SPEED.least - SLACK) setSpeed(ball, SPEED.least);
  else if (speed > SPEED.most + SLACK) setSpeed(ball, SPEED.most);
  steepen(ball);
}

function setSpeed(ball: Ball, speed: number): void {
  // Dividing first keeps the squares of tiny and huge velocities in range.
  const larger = Math.max(Math.abs(ball.vx), Math.abs(ball.vy));
  if (larger === 0) return launch(ball, 0, speed);
  ball.vx /= larger;
  ball.vy /= larger;
  const scale = speed / speedOf(ball);
  ball.vx *= scale;
  ball.vy *= scale;
}

function isFlat(ball: Ball): boolean {
  return Math.abs(ball.vy) * MOST_ACROSS < Math.abs(ball.vx) * LEAST_RISE - SLACK;
}

function steepen(ball: Ball): void {
  if (!isFlat(ball)) return;
  const speed = speedOf(ball);
  ball.vx = Math.sign(ball.vx) * speed * MOST_ACROSS;
  ball.vy = (ball.vy > 0 ? 1 : -1) * speed * LEAST_RISE;
}

/** Bounces the ball off a surface whose unit normal is `nx`, `ny`. */
export function reflect(ball: Ball, nx: number, ny: number): void {
  const approach = ball.vx * nx + ball.vy * ny;
  ball.vx -= 2 * approach * nx;
  ball.vy -= 2 * approach * ny;
  steepen(ball);
  // Steepening can aim the ball back into the corner that it has just left.
  if (ball.vx * nx + ball.vy * ny < 0) ball.vy = -ball.vy;
}

/** Turns the ball slightly, in a direction that keeps it within `WIDEST_ANGLE` of vertical. */
export function nudge(ball: Ball): void {
  turn(ball, NUDGE_DEGREES);
  if (isFlat(ball)) turn(ball, -2 * NUDGE_DEGREES);
}

function turn(ball: Ball, degrees: number): void {
  const { vx, vy } = ball;
  const sin = sine(degrees);
  const cos = cosineFrom(sin);
  ball.vx = vx * cos - vy * sin;
  ball.vy = vx * sin + vy * cos;
}
