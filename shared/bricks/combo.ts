export interface Combo {
  combo: number;
  /** Ticks until the combo lapses. */
  comboTicks: number;
  score: number;
}

export const COMBO_TICKS = 96;
export const BREAKS_PER_MULTIPLIER = 8;
export const BRICK_POINTS = 10;
const TOP_MULTIPLIER = 5;

export function multiplierOf(combo: number): number {
  return Math.min(TOP_MULTIPLIER, 1 + Math.floor(combo / BREAKS_PER_MULTIPLIER));
}

export function countBreak(state: Combo): void {
  state.combo++;
  state.comboTicks = COMBO_TICKS;
  state.score += BRICK_POINTS * multiplierOf(state.combo);
}

export function decayCombo(state: Combo): void {
  if (state.comboTicks > 0 && --state.comboTicks === 0) state.combo = 0;
}

export function dropCombo(state: Combo): void {
  state.combo = state.comboTicks = 0;
}
