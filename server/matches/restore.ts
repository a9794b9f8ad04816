import { type Match, rebuildMatch } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { setupOf } from '../../shared/replay/format.ts';
import type { StoredMatch } from '../store/matches.ts';

/** Rebuilds a match from the store, as far as entry `seq`, or says what is wrong with its record. */
export function restoreMatch(stored: StoredMatch | undefined, seq = Infinity): Match | Refusal {
  if (!stored) return new Refusal('bad_log', 'The match is missing from the store.');
  if (stored.recording instanceof Refusal) return stored.recording;
  const setup = setupOf(stored.recording.header);
  return setup instanceof Refusal ? setup : rebuildMatch(setup, stored.recording.log.slice(0, seq));
}
