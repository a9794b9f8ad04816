import type { ClockReading } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import type { Match } from '../../shared/game/match.ts';
import type { View } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import { BYTES, bytesOf } from '../budgets.ts';
import type { Driver, DriverHost } from '../matches/driver.ts';
import { LiveMatch } from '../matches/live-match.ts';
import { MoveDriver } from '../matches/move-driver.ts';
import { TickDriver } from '../matches/tick-driver.ts';
import { TaskQueue } from '../queue.ts';
import type { Services } from '../services.ts';
import { steadyClock } from '../steady-clock.ts';
import { TokenBuckets } from '../token-buckets.ts';
import { Attendance } from './attendance.ts';
import type { MatchLog } from './ledger.ts';
import { Patience } from './patience.ts';
import { isRated, occupied, people, restingStatus, soloSeatOf, type Table } from './table.ts';
import type { TableUpdate } from './updates.ts';

/** Players who come back to a match know its board already, though a ball in flight needs a moment more. */
const REBUILT_COUNTDOWN_MS = { moves: 1000, ticks: 2000 };

/** A seat that the server plays has a load of 1. A person's brick field also takes their stream of intents. */
const STEERED_FIELD_LOAD = 3;

/** Whoever watches a table at a delay has to load every game that is still held back, so games are limited. */
const STARTS = new TokenBuckets({ perSecond: 0.5, burst: 30 });

const CLOSING = new Refusal('unavailable', 'The room is closing. Join again.');
const NOT_SAVING = new Refusal('paused', 'The match is paused until the server can save again.');

/** A match after `seq` entries. */
export interface MatchView {
  seq: number;
  view: View;
}

function positionOf(match: Match): MatchView {
  return { seq: match.seq, view: match.view() };
}

/** Where a session shows what it has committed. */
interface Audience {
  /** `position` is given when it has changed. */
  show(update: TableUpdate, position?: MatchView): void;
  /** Shows the players alone a position that is ahead of the log, which has `seq` entries. */
  preview(seq: number, view: View, clock: ClockReading): void;
  fail(error: unknown): void;
  /** The match now waits in the store, and the room should close. */
  suspend(): void;
}

/** A table's matches while a room serves it. Every change passes through one queue: apply, commit, show, reply. */
export class Session {
  readonly attendance = new Attendance();
  readonly queue: TaskQueue;
  readonly patience: Patience;
  private play: { live: LiveMatch; driver: Driver } | undefined;
  /** How far the latest match is committed. */
  private shown = { seq: 0, time: 0 };
  private resting: { table: Table; result: Result | undefined; status: TableStatus } | undefined;
  private viewers = 0;
  private stalled = false;
  private readonly matchLog: MatchLog;
  readonly services: Services;
  private readonly audience: Audience;

  constructor(matchLog: MatchLog, match: Match | undefined, services: Services, audience: Audience) {
    this.matchLog = matchLog;
    this.services = services;
    this.audience = audience;
    this.queue = new TaskQueue((error) => audience.fail(error));
    this.patience = new Patience(this.queue, () => matchLog.canPlayersCome());
    if (match && matchLog.live) {
      const countdownMs = REBUILT_COUNTDOWN_MS[match.mode.ticks ? 'ticks' : 'moves'];
      this.drive(match, Math.min(services.timing.countdownMs, countdownMs)).pause('players');
    }
    this.refresh(match);
  }

  get table(): Table {
    return this.matchLog.table;
  }

  get live(): boolean {
    return this.matchLog.live;
  }

  get takesInputAtOnce(): boolean {
    return this.play?.driver.takesInputAtOnce ?? false;
  }

  canInputWait(): boolean {
    return this.play?.driver.canInputWait() ?? true;
  }

  /** Queues what a client asked for. */
  request(task: () => Refusal | undefined | Promise<Refusal | undefined>): Promise<Refusal | undefined> {
    return this.stalled ? Promise.resolve(NOT_SAVING) : this.queue.run(task, CLOSING);
  }

  setViewers(viewers: number): void {
    this.viewers = viewers;
    this.refresh();
  }

  input(seat: number, input: unknown): Promise<Refusal | undefined> | Refusal {
    return this.play?.driver.input(seat, input) ?? this.notPlaying();
  }

  resign(seat: number): Promise<Refusal | undefined> | Refusal {
    return this.play?.driver.resign(seat) ?? this.notPlaying();
  }

  async start(contributions: string[]): Promise<void> {
    const match = await this.matchLog.start(contributions, () => this.stall());
    this.attendance.forgetContributions();
    this.endStall();
    this.drive(match, this.services.timing.countdownMs).resume();
    this.refresh(match);

    // A match stores its settings and players, and also a copy of its table.
    const { slots } = this.services;
    const payer = slots.payerOf(this);
    const { settings, house, seats } = this.table;
    slots.chargeStorage(payer, BYTES.match + bytesOf([settings, settings, house, seats, seats]));
    if (payer !== null) STARTS.spend(this.table.id, 1);
  }

  chargeStorage(playerId: string, bytes: number): void {
    for (const address of this.attendance.addressesOf([{ id: playerId }]))
      this.services.budgets.chargeStorage(address, bytes);
  }

  /** Why this player may not ask for another game just now. */
  checkAllowance(playerId: string): Refusal | undefined {
    const [address = null] = this.attendance.addressesOf([{ id: playerId }]);
    const seconds = STARTS.secondsInDebt(this.table.id);
    return seconds > 0
      ? new Refusal('rate_limited', `This room is starting games too fast. Try again in ${seconds} s.`)
      : this.services.budgets.checkStorage(address);
  }

  async save(table: Table): Promise<void> {
    await this.matchLog.save(table, () => this.stall());
    this.endStall();
    this.refresh();
  }

  /** Keeps the table's links from expiring while people are at it. */
  touch(olderThanMs: number): void {
    if (steadyClock.now() - this.table.touchedAt >= olderThanMs) this.queue.add(() => this.save(this.table));
  }

  /** Brings the clock into line with the table and with who is there, and shows the outcome. */
  refresh(match?: Match): void {
    if (match) this.shown = { seq: match.seq, time: match.time };
    this.regulateClock();
    this.play?.driver.schedule();
    this.audience.show({ status: this.status(), seq: this.shown.seq }, match && positionOf(match));
  }

  async close(): Promise<void> {
    await this.queue.close();
    this.play?.driver.stop();
    this.patience.stop();
    this.services.slots.release(this);
  }

  private status(): TableStatus {
    const { table, matchLog, shown } = this;
    // It holds a hash and three JSON texts, and each arrival or departure would make them again.
    if (this.resting?.table !== table || this.resting.result !== matchLog.result)
      this.resting = { table, result: matchLog.result, status: restingStatus(table, matchLog.result, 0) };
    const { status } = this.resting;
    return {
      ...status,
      clock: shown.time,
      startsAt: shown.time,
      ...this.play?.live.clock.read(),
      paused: this.stalled ? 'storage' : (this.play?.live.paused ?? ''),
      viewers: this.viewers,
      players: this.attendance.mark(status.players),
    };
  }

  private notPlaying(): Refusal {
    return this.matchLog.result
      ? new Refusal('late', 'The match is over.')
      : new Refusal('not_started', 'The match has not begun.');
  }

  private drive(match: Match, countdownMs: number): LiveMatch {
    const live = new LiveMatch(match, match.mode.timed ? countdownMs : 0);
    const skills = occupied(this.table).map((seat) => seat.skill);
    const host: DriverHost = {
      queue: this.queue,
      metrics: this.services.metrics,
      soloSeat: soloSeatOf(this.table),
      refresh: () => this.refresh(),
      record: (...entries) => this.record(live, ...entries),
      preview: (ahead) => this.audience.preview(match.seq, ahead.view(), live.clock.read()),
    };
    this.play = { live, driver: new (match.mode.ticks ? TickDriver : MoveDriver)(live, skills, host) };
    return live;
  }

  private async record(live: LiveMatch, ...entries: Entry[]): Promise<Refusal | undefined> {
    const { match } = live;
    for (const entry of entries) {
      const refusal = match.apply(entry);
      if (refusal) return refusal;
    }
    // Made now, so that the move's many small objects do not outlive the wait for the commit.
    const position = positionOf(match);
    await this.matchLog.append(match, entries, () => this.stall(match.time));
    const { slots } = this.services;
    const payer = slots.payerOf(this);
    slots.chargeStorage(payer, entries.length * BYTES.entry);
    this.matchLog.packIfDue(match, (savedBytes) => slots.chargeStorage(payer, -savedBytes));
    this.showCommitted(live, entries, position);
    return undefined;
  }

  private showCommitted(live: LiveMatch, entries: Entry[], position: MatchView): void {
    const { match } = live;
    const statusChanged = this.stalled || match.result;
    this.endStall();
    this.play?.driver.schedule();
    if (match.result) this.play = undefined;
    if (statusChanged) this.regulateClock();
    this.shown = { seq: match.seq, time: match.time };
    const { matchId } = this.table;
    const { clock, startsAt } = live.clock.read();
    // Spectators follow entry by entry, and players get the whole batch with the first.
    for (const [index, entry] of entries.entries()) {
      const seq = match.seq - entries.length + index + 1;
      const status = statusChanged && seq === match.seq ? this.status() : undefined;
      this.audience.show(
        { seq, move: { matchId, clock, startsAt, entry }, status },
        index === 0 ? position : undefined,
      );
    }
  }

  /** Whichever write is stuck, moves wait behind it, so the clock stops. */
  private stall(at?: number): void {
    this.stalled = true;
    this.play?.live.pause('storage', at);
    this.refresh();
  }

  private endStall(): void {
    this.stalled = false;
    this.play?.live.resume('storage');
  }

  private regulateClock(): void {
    const { table, attendance, patience } = this;
    const { timing } = this.services;
    const live = this.play?.live;
    const absent = attendance.absent(table);
    const solo = soloSeatOf(table) !== undefined;

    live?.setPaused('host', table.pausedByHost);
    if (solo) live?.setPaused('players', absent.length > 0 || !attendance.anyone);
    else if (!attendance.anyone && (table.pausedByHost || attendance.isAllCutOff(table)))
      live?.setPaused('players', true);
    else if (absent.length === 0) live?.setPaused('players', false);
    const waiting = live?.isPausedFor('players') ?? false;
    const runs = this.holdSlot(waiting ? undefined : live);
    live?.setPaused('busy', !waiting && !runs);

    // A match that waits for its players resumes a while after the first is back, and is abandoned if none comes.
    patience.track('grace', !solo && waiting && attendance.anyone, timing.graceMs, () => {
      live!.resume('players');
      this.refresh();
    });
    const deserted = !!live && !runs && !attendance.anyone;
    patience.trackAbsence('abandon', deserted && !solo, timing.abandonMs, () =>
      this.record(live!, { at: live!.match.time, event: 'abandon' }),
    );
    // A suspended game leaves the public lists, which must not happen before spectators have seen it pause.
    const suspendMs = Math.max(timing.suspendMs, 1000 * table.house.delaySeconds);
    patience.track('suspend', deserted && solo, suspendMs, async () => {
      await this.matchLog.suspend(() => this.stall());
      this.audience.suspend();
    });
    table.seats.forEach((seat, index) => {
      const left = isRated(table) && !!live?.clock.running && absent.includes(seat!);
      patience.trackAbsence(`desert ${index}`, left, timing.desertMs, () => this.resign(index));
    });
  }

  /** Returns whether the server has room to run this match now. With no match, it gives its slot up. */
  private holdSlot(live: LiveMatch | undefined): boolean {
    const { slots } = this.services;
    if (!live || this.queue.closed) {
      slots.release(this);
      return !!live;
    }
    const seats = occupied(this.table);
    const addresses = this.attendance.addressesOf(seats);
    const load = live.match.mode.ticks
      ? seats.length + (STEERED_FIELD_LOAD - 1) * addresses.length
      : seats.length - people(this.table).length;
    return slots.request(this, { addresses, load, onRoom: () => this.refresh() });
  }
}
