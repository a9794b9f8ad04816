import { MatchClock } from '../../shared/game/clock.ts';
import { Match, type Setup } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Replay } from '../../shared/replay/format.ts';
import type { Feed } from './feed.ts';

/** A longer gap between two inputs is shortened to this. */
const LONGEST_WAIT_MS = 3500;
/** A tick-driven log has thousands of entries, so the match is copied at this interval to make seeking fast. */
const BOOKMARK_ENTRIES = 256;

/** Plays a replay's log through the same `Match` class that the server ran. */
export class Playback {
  speed = 1;
  private match: Match;
  private readonly clock = new MatchClock(() => performance.now() * this.speed);
  private readonly bookmarks: Match[] = [];
  private jumps = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly replay: Replay;
  private readonly setup: Setup;
  private readonly onChange: () => void;

  constructor(replay: Replay, setup: Setup, onChange: () => void) {
    this.replay = replay;
    this.setup = setup;
    this.onChange = onChange;
    this.match = new Match(setup);
  }

  /** How many inputs have been played. */
  get position(): number {
    return this.match.seq;
  }

  get length(): number {
    return this.replay.inputs.length;
  }

  /** The elapsed and total milliseconds of a tick-driven match, where an input count would mean nothing to a viewer. */
  get time(): { played: number; total: number } | undefined {
    return this.match.mode.ticks && { played: this.match.time, total: this.replay.inputs.at(-1)?.at ?? 0 };
  }

  get playing(): boolean {
    return this.clock.running;
  }

  play(): void {
    if (this.position === this.length) this.seek(0);
    this.clock.start(0);
    this.scheduleNext();
    this.onChange();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.clock.stopAt(this.clock.now());
    this.onChange();
  }

  setSpeed(speed: number): void {
    const { playing } = this;
    this.pause();
    this.speed = speed;
    if (playing) this.play();
  }

  /** Jumps to this position and pauses. Only a step of one input forward is animated. */
  seek(position: number): void {
    const target = Math.max(0, Math.min(position, this.length));
    if (target !== this.position + 1) this.jumps++;
    const bookmark = this.bookmarks.findLast(({ seq }) => seq <= target);
    if (target < this.position || (bookmark?.seq ?? 0) > this.position)
      this.match = bookmark?.fork() ?? new Match(this.setup);
    while (this.position < target && this.advance());
    this.clock.stopAt(this.match.time);
    this.pause();
  }

  feed(): Feed {
    return {
      key: `${this.replay.id}/${this.jumps}`,
      view: this.match.view(),
      settings: this.setup.settings,
      players: this.replay.players.map((player) => ({ ...player, connected: true, wins: 0 })),
      result: this.match.result,
      seat: undefined,
      playing: false,
      speed: this.speed,
      now: () => this.clock.now(),
      input: () => Promise.resolve(new Refusal('spectator', 'This is a replay.')),
    };
  }

  private advance(): boolean {
    if (this.match.mode.ticks && this.position === BOOKMARK_ENTRIES * this.bookmarks.length)
      this.bookmarks.push(this.match.fork());
    return this.position < this.length && !this.match.apply(this.replay.inputs[this.position]);
  }

  private scheduleNext(): void {
    const next = this.replay.inputs.at(this.position);
    if (!next) return this.pause();
    const wait = Math.min(this.clock.until(next.at), LONGEST_WAIT_MS);
    this.timer = setTimeout(() => {
      if (this.clock.now() < next.at) {
        this.clock.stopAt(next.at);
        this.clock.start(0);
      }
      if (this.advance()) this.scheduleNext();
      else this.pause();
      this.onChange();
    }, wait / this.speed);
  }
}
