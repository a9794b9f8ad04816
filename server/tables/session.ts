import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import { LiveMatch } from '../matches/live-match.ts';
import { MoveDriver } from '../matches/move-driver.ts';
import { TaskQueue } from '../queue.ts';
import type { Services } from '../services.ts';
import { Attendance } from './attendance.ts';
import type { Ledger } from './ledger.ts';
import { isSeatedAs, restingStatus, seatAvailableTo, type Table, withPlayer } from './table.ts';
import type { TableUpdate } from './updates.ts';

const CLOSING = new Refusal('unavailable', 'The room is closing. Join again.');
const NOT_SAVING = new Refusal('paused', 'The match is paused until the server can save again.');

/** Where a session shows what it has committed. */
export interface Audience {
  /** `match` is given when its position has changed. */
  show(update: TableUpdate, match?: Match): void;
  fail(error: unknown): void;
}

/** A table while a room serves it. Every change passes through one queue: apply, commit, show, reply. */
export class Session {
  private readonly queue: TaskQueue;
  private readonly attendance = new Attendance();
  private play: { live: LiveMatch; driver: MoveDriver } | undefined;
  private viewers = 0;
  private stalled = false;
  private returnTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly ledger: Ledger,
    /** The latest match, live or finished. */
    private match: Match | undefined,
    private readonly timing: Services['timing'],
    private readonly audience: Audience,
  ) {
    this.queue = new TaskQueue((error) => audience.fail(error));
    if (match && ledger.live) {
      this.drive(match).pause('players');
      this.awaitReturn();
    }
    audience.show({ status: this.status() }, match);
  }

  get live(): boolean {
    return this.ledger.live;
  }

  status(): TableStatus {
    const status = restingStatus(this.ledger.table, this.ledger.result, this.match?.time ?? 0);
    return {
      ...status,
      ...this.play?.live.clock.read(),
      paused: this.stalled ? 'storage' : (this.play?.live.paused ?? ''),
      viewers: this.viewers,
      players: this.attendance.mark(status.players),
    };
  }

  /** The player's seat, taking a free one if need be, or −1 if the table is full. */
  admit(player: Identity): number | Promise<number | Refusal> {
    const held = seatAvailableTo(this.ledger.table, player.id);
    // A returning player need not wait behind a commit, which in an outage may take long.
    if (isSeatedAs(this.ledger.table, held, player)) return held;
    return this.queue.run<number | Refusal>(async () => {
      const seat = seatAvailableTo(this.ledger.table, player.id);
      if (seat < 0) return seat;
      await this.save(withPlayer(this.ledger.table, seat, player));
      return seat;
    }, CLOSING);
  }

  seatOf(playerId: string): number {
    return this.ledger.table.seats.findIndex((seat) => seat?.playerId === playerId);
  }

  attend(seat: number, change: 1 | -1): void {
    const first = !this.attendance.anyone;
    this.attendance.count(seat, change);
    if (this.play?.live.isPausedFor('players')) {
      if (this.attendance.everyone(this.ledger.table)) this.resumeAfterReturn();
      else if (first || !this.attendance.anyone) this.awaitReturn();
    }
    this.showStatus();
    if (change > 0 && !this.live) this.queue.add(() => this.startIfReady());
  }

  setViewers(viewers: number): void {
    this.viewers = viewers;
    this.showStatus();
  }

  ready(seat: number, game: number, contribution: string): Promise<Refusal | undefined> {
    return this.request(async () => {
      if (this.live || game !== this.ledger.table.game + 1)
        return new Refusal('stale', 'That is not the next game.');
      if (!this.attendance.contribute(seat, contribution))
        return new Refusal('already_ready', 'This seat has already contributed.');
      if (!(await this.startIfReady())) this.showStatus();
      return undefined;
    });
  }

  input(seat: number, input: unknown): Promise<Refusal | undefined> {
    return this.request(() => this.play?.driver.input(seat, input) ?? this.notPlaying());
  }

  resign(seat: number): Promise<Refusal | undefined> {
    return this.request(() => this.play?.driver.resign(seat) ?? this.notPlaying());
  }

  /** Keeps the table's links from expiring while people are at it. */
  touch(olderThanMs: number): void {
    if (Date.now() - this.ledger.table.touchedAt >= olderThanMs)
      this.queue.add(() => this.save(this.ledger.table));
  }

  async close(): Promise<void> {
    await this.queue.close();
    this.play?.driver.stop();
    clearTimeout(this.returnTimer);
  }

  private request(task: () => Refusal | Promise<Refusal | undefined>): Promise<Refusal | undefined> {
    return this.stalled ? Promise.resolve(NOT_SAVING) : this.queue.run<Refusal | undefined>(task, CLOSING);
  }

  private notPlaying(): Refusal {
    return this.ledger.result
      ? new Refusal('late', 'The match is over.')
      : new Refusal('not_started', 'The match has not begun.');
  }

  private async startIfReady(): Promise<boolean> {
    const contributions = this.live ? undefined : this.attendance.takeContributions(this.ledger.table);
    if (!contributions) return false;
    const match = await this.ledger.start(contributions, () => this.stall());
    this.endStall();
    this.drive(match).resume();
    this.showStatus(match);
    return true;
  }

  private drive(match: Match): LiveMatch {
    const live = new LiveMatch(match, this.timing.countdownMs);
    this.match = match;
    const skills = this.ledger.table.seats.map((seat) => seat?.skill);
    this.play = {
      live,
      driver: new MoveDriver(live, skills, this.queue, (entry) => this.record(live, entry)),
    };
    return live;
  }

  private async record(live: LiveMatch, entry: Entry): Promise<Refusal | undefined> {
    const { match } = live;
    const refusal = match.apply(entry);
    if (refusal) return refusal;
    await this.ledger.append(match, entry, () => this.stall(entry.at));

    const statusChanged = this.stalled || match.result;
    this.endStall();
    this.play?.driver.schedule();
    if (match.result) this.play = undefined;
    const move = { matchId: this.ledger.table.matchId, seq: match.seq, entry, ...live.clock.read() };
    this.audience.show({ move, status: statusChanged ? this.status() : undefined }, match);
    return undefined;
  }

  private async save(table: Table): Promise<void> {
    await this.ledger.save(table, () => this.stall());
    this.endStall();
    this.showStatus();
  }

  /** Whichever write is stuck, moves wait behind it, so the clock stops. */
  private stall(at?: number): void {
    this.stalled = true;
    this.play?.live.pause('storage', at);
    this.showStatus();
  }

  private endStall(): void {
    this.stalled = false;
    this.play?.live.resume('storage');
  }

  private showStatus(match?: Match): void {
    this.play?.driver.schedule();
    this.audience.show({ status: this.status() }, match);
  }

  /** A rebuilt match resumes a while after its first player is back, and is abandoned if none comes. */
  private awaitReturn(): void {
    clearTimeout(this.returnTimer);
    if (this.queue.closed) return;
    const { anyone } = this.attendance;
    const giveUp = async (): Promise<void> => {
      const live = this.play?.live;
      if (!live?.isPausedFor('players') || anyone !== this.attendance.anyone) return;
      if (!anyone) return void (await this.record(live, { at: live.match.time, event: 'abandon' }));
      this.resumeAfterReturn();
      this.showStatus();
    };
    this.returnTimer = setTimeout(
      () => this.queue.add(giveUp),
      anyone ? this.timing.graceMs : this.timing.abandonMs,
    );
  }

  private resumeAfterReturn(): void {
    clearTimeout(this.returnTimer);
    this.play?.live.resume('players');
  }
}
