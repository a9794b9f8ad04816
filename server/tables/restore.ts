import { setImmediate as nextTurn } from 'node:timers/promises';
import { applyLog, Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { setupOf } from '../../shared/replay/format.ts';
import type { StoredMatch } from './match-store.ts';

/** Rebuilding yields to the event loop after this many entries, which take a few milliseconds. */
const ENTRIES_AT_ONCE = 500;

/** A match that cannot be rebuilt because its mode threw. */
export class ModeFailure extends Refusal {
  readonly error: unknown;

  constructor(error: unknown) {
    super('bad_log', 'The rules failed while the match was being rebuilt.');
    this.error = error;
  }
}

/** Rebuilds a stored match up to entry `seq`, or returns a refusal that says how its record is damaged. */
export async function restoreMatch(
  stored: StoredMatch | undefined,
  seq = Infinity,
): Promise<Match | Refusal> {
  if (!stored) return new Refusal('bad_log', 'The match is missing from the store.');
  if (stored.recording instanceof Refusal) return stored.recording;
  const setup = setupOf(stored.recording.header);
  if (setup instanceof Refusal) return setup;

  const log = stored.recording.log.slice(0, seq);
  try {
    const match = new Match(setup);
    while (match.seq < log.length) {
      if (match.seq > 0) await nextTurn();
      const refusal = applyLog(match, log.slice(match.seq, match.seq + ENTRIES_AT_ONCE));
      if (refusal) return refusal;
    }
    return match;
  } catch (error) {
    return new ModeFailure(error);
  }
}
