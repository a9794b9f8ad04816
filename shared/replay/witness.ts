import type { Mode, View } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import type { Result } from '../game/result.ts';
import type { Replay } from './format.ts';
import { Sightings, type Viewer } from './sightings.ts';
import { sameResult, verifyReplay } from './verify.ts';

/** What a player's client promised to, and gave, before the match began. */
export interface Pledge {
  commitment: string;
  contribution: string;
}

/** Remembers what clients were shown of one match, to hold its replay against. */
export class Witness {
  /** How many times a position differed from one already shown at the same point of the log. */
  contradictions = 0;
  private readonly positions = new Map<number, string>();
  /** A tick-driven mode's positions fall between the entries of its log, so they are kept by tick instead. */
  private readonly sightings: Sightings | undefined;
  private result: Result | undefined;
  private readonly mode: Mode;
  /** The settings as the room showed them, in JSON. */
  private readonly settings: string;

  constructor(mode: Mode, settings: string) {
    this.mode = mode;
    this.settings = settings;
    this.sightings = mode.ticks && new Sightings(mode.ticks);
  }

  see(seq: number, view: View, result: Result | undefined, viewer?: Viewer): void {
    this.result ??= result;
    if (this.sightings) return this.sightings.see(view, result !== undefined, viewer);
    const position = this.describe(view);
    if ((this.positions.get(seq) ?? position) !== position) this.contradictions++;
    this.positions.set(seq, position);
  }

  /** Why the replay is not the match that was shown, with these pledges by seat, if it is not. */
  check(replay: Replay, pledges: ReadonlyMap<number, Pledge>): Refusal | undefined {
    for (const [seat, { commitment, contribution }] of pledges) {
      if (replay.commitment !== commitment) {
        return new Refusal('bad_commitment', 'The server used a different secret from the one it promised.');
      }
      if (replay.contributions[seat] !== contribution) {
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
      (this.sightings?.agreeWith(match.setup, replay.inputs) ?? true) &&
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
