import { duel } from '../shared/modes/duel.ts';

/** The longest duel, which has at least 100 moves, with time to wait while other matches are opened. */
export const DUEL_OPTIONS = { turns: 50, turnSeconds: 120 };
export const DUEL_SETTINGS = duel.options.parse(DUEL_OPTIONS);
