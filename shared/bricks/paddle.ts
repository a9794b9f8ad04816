import { clamp, FIELD_SIZE, PADDLE } from './geometry.ts';

export interface Paddle {
  /** The `x` of the paddle's centre. */
  paddle: number;
  /** Ticks until the power-up ends, or 0. */
  powerTicks: number;
  /** How many ticks the paddle has spent growing, up to `GROWTH_TICKS`. */
  growth: number;
}

export const POWER_TICKS = 150;
const GROWTH_TICKS = 12;
const WARNING_TICKS = 45;
const EXTRA_WIDTH = PADDLE.width / 2;

/** The paddle's current width, which both drawing and collisions use. */
export function widthOf({ growth }: Paddle): number {
  return PADDLE.width + (EXTRA_WIDTH * growth) / GROWTH_TICKS;
}

export function powerOf({ powerTicks }: Paddle): 'none' | 'active' | 'ending' {
  return powerTicks === 0 ? 'none' : powerTicks > WARNING_TICKS ? 'active' : 'ending';
}

export function decayPower(state: Paddle): void {
  if (state.powerTicks === 0) return;
  state.growth = --state.powerTicks === 0 ? 0 : Math.min(state.growth + 1, GROWTH_TICKS);
}

export function movePaddle(state: Paddle, target: number): void {
  const half = widthOf(state) / 2;
  const reached = clamp(target, state.paddle - PADDLE.reach, state.paddle + PADDLE.reach);
  state.paddle = clamp(reached, half, FIELD_SIZE - half);
}
