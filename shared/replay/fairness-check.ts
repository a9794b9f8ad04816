import type { Mode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import type { Result } from '../game/result.ts';
import type { Replay } from './format.ts';
import { ShownTicks, type Viewer } from './shown-ticks.ts';
import { sameResult, verifyReplay } from './verify.ts';

/** What a player's client promised to, and gave, before the match began. */
export interface SeedCommitment {
  commitment: string;
  contribution: string;
  /**
   * Whether the client saw the server hold the contribution from its arrival until the start. Otherwise the server
   * may have dropped it, as it does on a change of settings, and taken one from the player's other device.
   */
  held?: boolean;
  /** What was wrong with its match, if that failed the check. */
  failure?: Refusal;
}

/**
 * `verified`: the replay is the match that was shown, and this client's contribution is in its seed.
 * `consistent`: the same, but this client contributed nothing. A refusal says what was wrong.
 */
export type Verdict = 'verified' | 'consistent' | Refusal;

/** For a replay that is consistent, with the pledge that this client made for it, if any. */
export function verdictOn(replay: Replay, seedCommitment: SeedCommitment | undefined): Verdict {
  if (seedCommitment?.failure)
    return new Refusal(seedCommitment.failure.code, seedCommitment.failure.message);
  return seedCommitment && replay.contributions.includes(seedCommitment.contribution)
    ? 'verified'
    : 'consistent';
}

/** Remembers what clients were shown of one match, to hold its replay against. */
export class FairnessCheck {
  /** How many times a position differed from one already shown at the same point of the log. */
  contradictions = 0;
  private readonly positions = new Map<number, string>();
  /** A tick-driven mode's positions fall between the entries of its log, so they are kept by tick instead. */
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

  /** Why the replay is not the match that was shown, with these pledges by seat, if it is not. */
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
