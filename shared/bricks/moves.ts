import { z } from 'zod';
import { clamp, PADDLE } from './geometry.ts';
import type { Paddle } from './paddle.ts';

/** A tick's paddle move is one character: `A` is 30 to the left, `_` is none and `}` is 30 to the right. */
const SYMBOLS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ[/]^_`abcdefghijklmnopqrstuvwxyz{|}';

export const movesSchema = z
  .string()
  .regex(/^[A-[/\]-}]{1,60}$/, 'Expected 1 to 60 paddle moves, of one character each.');

/** The whole number of pixels that takes the paddle nearest to a target in one tick. */
export function moveToward({ paddle }: Paddle, target: number): number {
  return Math.round(clamp(target - paddle, -PADDLE.reach, PADDLE.reach));
}

export function packMove(move: number): string {
  return SYMBOLS[move + PADDLE.reach];
}

export function unpackMove(symbol: string): number {
  return SYMBOLS.indexOf(symbol) - PADDLE.reach;
}
