import { type Match, rebuildMatch, type Setup } from '../game/match.ts';
import { Refusal } from '../game/refusal.ts';
import type { Result } from '../game/result.ts';
import { commitTo } from '../game/seed.ts';
import { parseReplay, type Replay, setupOf } from './format.ts';

/** A replay that has passed verification. */
export interface Checked {
  replay: Replay;
  setup: Setup;
}

/** Parses and verifies a replay's text. A refusal given in place of the text is returned unchanged. */
export function checkReplay(text: string | Refusal): Checked | Refusal {
  const replay = text instanceof Refusal ? text : parseReplay(text);
  if (replay instanceof Refusal) return replay;
  const match = verifyReplay(replay);
  return match instanceof Refusal ? match : { replay, setup: match.setup };
}

/** Plays the replay again and checks that its commitment, seed, inputs and result all agree. */
export function verifyReplay(replay: Replay, visit?: (match: Match) => void): Match | Refusal {
  const setup = setupOf(replay);
  if (setup instanceof Refusal) return setup;
  if (commitTo(replay.secret) !== replay.commitment) {
    return new Refusal('bad_commitment', 'The secret is not the one that the commitment promised.');
  }
  if (setup.seed !== replay.seed) {
    return new Refusal(
      'bad_seed',
      "The seed does not follow from the secret and the players' contributions.",
    );
  }
  const match = rebuildMatch(setup, replay.inputs, visit);
  if (match instanceof Refusal) return match;
  if (!match.result) {
    return new Refusal(
      'bad_log',
      `The log is cut short: the match is not over after its ${match.seq} inputs.`,
    );
  }
  if (!sameResult(match.result, replay.result)) {
    return new Refusal(
      'bad_result',
      `The stated result is wrong: the inputs give ${JSON.stringify(match.result)}.`,
    );
  }
  return match;
}

/** Compares two results. Key order is ignored, because an editor may have sorted the keys. */
export function sameResult(played: Result, stated: Result): boolean {
  const keys = Object.keys(played) as (keyof Result)[];
  return (
    keys.length === Object.keys(stated).length &&
    JSON.stringify(played, keys) === JSON.stringify(stated, keys)
  );
}
