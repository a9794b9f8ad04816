import type { MoveSteps } from './move-steps.ts';

/** How long each part of a move is animated, in milliseconds. Both the game's timers and the client use these. */
export interface Pace {
  /** The swap or shift itself. */
  move: number;
  /** Added to a step in which specials fire. */
  blast: number;
  /** A step's clearing and fall. */
  step: number;
  shuffle: number;
}

export const PACE: Pace = { move: 140, blast: 320, step: 460, shuffle: 700 };

export function animationMs({ steps, shuffled }: MoveSteps, pace: Pace): number {
  let total = pace.move + (shuffled ? pace.shuffle : 0);
  for (const step of steps) total += pace.step + (step.blasts.length > 0 ? pace.blast : 0);
  return total;
}
