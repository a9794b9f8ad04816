// These are apart from duels.ts so that the peer's server can import them without loading our clients.
import { duel } from '../../shared/modes/duel.ts';

/** The longest duel, of at least 100 moves. Its long turns do not time out while other matches are being opened. */
export const DUEL_OPTIONS = { turns: 50, turnSeconds: 120 };
export const DUEL_SETTINGS = duel.options.parse(DUEL_OPTIONS);
