import type { Entry } from './entry.ts';
import { type Mode, type TickField, ticksOf, type View } from './mode.ts';
import { parse, Refusal } from './refusal.ts';
import { noContest, type Result } from './result.ts';

export const MATCH_OVER = new Refusal('late', 'The match is over.');

export interface Setup {
  mode: Mode;
  settings: unknown;
  seats: number;
  seed: string;
}

/** A match that advances one log entry at a time. Live play, recovery, spectating and replays all use this class. */
export class Match {
  /** How many entries have been applied. */
  seq = 0;
  /** The time of the last entry. */
  time = 0;
  result: Result | undefined;
  readonly mode: Mode;
  private state: unknown;
  readonly setup: Setup;

  constructor(setup: Setup) {
    this.setup = setup;
    this.mode = setup.mode;
    this.state = setup.mode.start(setup.settings, setup.seats, setup.seed);
  }

  get deadline(): number {
    return this.result ? Infinity : this.mode.deadline(this.state);
  }

  view(): View {
    return this.mode.view(this.state);
  }

  /** Returns a seat's field in a tick-driven mode. It is not a copy, so it changes as ticks are applied. */
  field(seat: number): TickField {
    return ticksOf(this.mode).fieldOf(this.state, seat);
  }

  /** Returns an independent copy. The mode's state must be plain data, which it is in every tick-driven mode. */
  fork(): Match {
    const { seq, time, result } = this;
    const copy = Object.assign(new Match(this.setup), { seq, time, result });
    copy.state = structuredClone(this.state);
    return copy;
  }

  apply(entry: Entry): Refusal | undefined {
    const refusal = this.checkTime(entry) ?? this.dispatch(entry);
    if (refusal) return refusal;
    this.seq++;
    this.time = entry.at;
    this.result ??= this.mode.result(this.state);
    if (this.result && 'away' in entry) this.result = { ...this.result, reason: 'away' };
    return undefined;
  }

  private checkTime(entry: Entry): Refusal | undefined {
    if (this.result) return MATCH_OVER;
    if (entry.at < this.time)
      return new Refusal('bad_time', 'Its time is before that of the previous entry.');
    const { deadline } = this;
    if ('event' in entry && entry.event === 'timeout') {
      return entry.at === deadline ? undefined : new Refusal('bad_time', `Time ran out at ${deadline} ms.`);
    }
    return entry.at < deadline ? undefined : new Refusal('late', 'Time had run out.');
  }

  private dispatch(entry: Entry): Refusal | undefined {
    if (!('seat' in entry)) {
      if (entry.event === 'timeout') this.mode.expire(this.state, entry.at);
      else this.result = noContest('abandoned');
      return undefined;
    }
    if (entry.seat >= this.setup.seats) return new Refusal('bad_request', `There is no seat ${entry.seat}.`);
    if ('event' in entry) return this.mode.resign(this.state, entry.seat, entry.at);
    const input = parse(this.mode.input, entry.input);
    return input instanceof Refusal ? input : this.mode.apply(this.state, entry.seat, input, entry.at);
  }
}

/** Builds a match from its whole log. `visit` is called before the first entry and after each one. */
export function rebuildMatch(
  setup: Setup,
  log: readonly Entry[],
  visit?: (match: Match) => void,
): Match | Refusal {
  const match = new Match(setup);
  visit?.(match);
  return applyLog(match, log, visit) ?? match;
}

/** Applies further log entries to a match, and stops at the first one that is refused. */
export function applyLog(
  match: Match,
  entries: readonly Entry[],
  visit?: (match: Match) => void,
): Refusal | undefined {
  for (const entry of entries) {
    const refusal = match.apply(entry);
    if (refusal) return new Refusal('bad_log', `Input ${match.seq + 1} breaks the rules: ${refusal.message}`);
    visit?.(match);
  }
  return undefined;
}
