/** Lengths are pixels, speeds are pixels a second, and `y` grows downward. */
export const FIELD_SIZE = 720;
export const BALL_RADIUS = 8;
export const BRICK = { width: 60, height: 24, top: 72 } as const;
export const COLUMNS = 12;
export const ROWS = 14;
export const PADDLE = { width: 100, height: 12, top: 680, reach: 30 } as const;
/** Where the ball's centre is when it touches the top of the paddle. */
export const RESTING_Y = PADDLE.top - BALL_RADIUS;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function rowOf(cell: number): number {
  return Math.floor(cell / COLUMNS);
}

export function leftOf(cell: number): number {
  return (cell % COLUMNS) * BRICK.width;
}

export function topOf(cell: number): number {
  return BRICK.top + rowOf(cell) * BRICK.height;
}
