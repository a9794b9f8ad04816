import type { Mode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import type { Result } from '../game/result.ts';
import type { Replay } from './format.ts';
import { ShownTicks, type Viewer } from './shown-ticks.ts';
import { sameResult, verifyReplay } from './verify.ts';

/** What a client saves before a match: the server's commitment to its secret, and its own contribution to the seed. */
export interface SeedCommitment {
  commitment: string;
  contribution: string;
  /**
   * Whether the client saw that the server kept the contribution until the match started. If not, the server may
   * legitimately have dropped it, as it does when settings change, and accepted one from the player's other device.
   */
  held?: boolean;
  /** Why the match failed the fairness check, if it did. */
  failure?: Refusal;
}

/**
 * The outcome of a fairness check. `verified` means that the replay matches what was shown and that its seed includes
 * this client's contribution. `consistent` means that it matches, but has no contribution from this client. A refusal
 * says why the check failed.
 */
export type Verdict = 'verified' | 'consistent' | Refusal;

/** Returns the verdict on a replay that passed `FairnessCheck.check`. A failure saved earlier still applies. */
export function verdictOn(replay: Replay, seedCommitment: SeedCommitment | undefined): Verdict {
  if (seedCommitment?.failure)
    return new Refusal(seedCommitment.failure.code, seedCommitment.failure.message);
  return seedCommitment && replay.contributions.includes(seedCommitment.contribution)
    ? 'verified'
    : 'consistent';
}

/** Records what clients were shown during one match, and checks the match's replay against that record. */
export class FairnessCheck {
  /** How many times a position differed from one already shown at the same point of the log. */
  contradictions = 0;
  private readonly positions = new Map<number, string>();
  /** Replaces `positions` in tick-driven modes, where a shown position can fall between two log entries. */
  private readonly shownTicks: ShownTicks | undefined;
  private result: Result | undefined;
  private readonly mode: Mode;
  /** The settings as the room showed them, in JSON. */
  private readonly settings: string;

  constructor(mode: Mode, settings: string) {
    this.mode = mode;
    this.settings = settings;
    this.shownTicks = mode.ticks && new ShownTicks(mode.ticks);
  }

  see(seq: number, view: View, result: Result | undefined, viewer?: Viewer): void {
    this.result ??= result;
    if (this.shownTicks) return this.shownTicks.see(view, result !== undefined, viewer);
    const position = this.describe(view);
    if ((this.positions.get(seq) ?? position) !== position) this.contradictions++;
    this.positions.set(seq, position);
  }

  /** Returns a refusal if the replay is invalid, differs from what was shown, or breaks a seat's commitment. */
  check(replay: Replay, commitments: ReadonlyMap<number, SeedCommitment>): Refusal | undefined {
    for (const [seat, { commitment, contribution, held }] of commitments) {
      if (replay.commitment !== commitment) {
        return new Refusal('bad_commitment', 'The server used a different secret from the one it promised.');
      }
      if (held && replay.contributions[seat] !== contribution) {
        return new Refusal('bad_seed', 'The server left your contribution out of the seed.');
      }
    }
    let confirmed = 0;
    const match = verifyReplay(replay, (step) => {
      const shown = this.positions.get(step.seq);
      if (shown !== undefined && shown === this.describe(step.view())) confirmed++;
    });
    if (match instanceof Refusal) return match;
    const same =
      confirmed === this.positions.size &&
      this.contradictions === 0 &&
      (this.shownTicks?.agreeWith(match.setup, replay.inputs) ?? true) &&
      JSON.stringify(replay.settings) === this.settings &&
      (!this.result || sameResult(replay.result, this.result));
    return same
      ? undefined
      : new Refusal('not_as_shown', 'The replay differs from the match that was shown.');
  }

  private describe(view: View): string {
    const { match, seat } = this.mode.fields;
    return JSON.stringify(view, [...Object.keys(match), 'seats', ...Object.keys(seat)]);
  }
}
