import pLimit from 'p-limit';
import type { ClockReading } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import { type Match, MATCH_OVER } from '../../shared/game/match.ts';
import type { View } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import type { Address } from '../platform/budgets.ts';
import { Counts } from '../platform/counts.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { Attendance } from './attendance.ts';
import {
  answerCall,
  type CallAnswer,
  erasePlayer,
  getReady,
  leaveTable,
  runHostAction,
  seatPlayer,
  startIfReady,
  type TournamentCall,
} from './commands.ts';
import { type LiveMatch, MoveMatch } from './live-match.ts';
import { MatchLog } from './match-log.ts';
import { isMember, withName } from './seating.ts';
import type { TableServices } from './table-service.ts';
import { seatOf, storedStatus, type Table } from './table.ts';
import { TickMatch } from './tick-match.ts';
import type { TableUpdate } from './updates.ts';
import { AbsenceTimers, updateWaits } from './waits.ts';

/** Limits a player's queued commands to two seconds of a socket's messages. They can arrive faster than they commit. */
const MAX_BACKLOG = 240;
/** A rebuilt match has a short countdown because its players know the board. A moving ball needs a longer one. */
const REBUILT_COUNTDOWN_MS = { moves: 1000, ticks: 2000 };

const CLOSING = new Refusal('unavailable', 'The room is closing. Join again.');
const NOT_SAVING = new Refusal('paused', 'The match is paused until the server can save again.');
const TOO_MANY = new Refusal('rate_limited', `A player can have ${MAX_BACKLOG} requests waiting.`);

export type Answer = Promise<Refusal | undefined>;

/** What a player asks of a table. The payload comes from a client, and is checked here. */
export interface Command {
  type: 'input' | 'resign' | 'ready' | 'leave' | 'host';
  payload?: unknown;
  /** When the command arrived, by `performance.now`, if it has been waiting. Move latency is measured from then. */
  arrivedAt?: number;
}

export type TableEvent =
  /** Something has been committed. `view` is given if the match's view has changed. */
  | { type: 'update'; update: TableUpdate; view?: { seq: number; view: View } }
  /** A view of ticks that are not stored yet, for the players alone. The log has `seq` entries. */
  | { type: 'preview'; seq: number; view: View; clock: ClockReading }
  /** The table has stopped, and has to be opened again from the store. */
  | { type: 'failed'; error: unknown }
  /** The table no longer needs its room, which can close. */
  | { type: 'idle' };

/**
 * A table that this process is serving. It owns the table's state. Every change goes through one queue, where it is
 * applied, committed and then published. Sockets are handled by the room, not here.
 */
export class LiveTable {
  readonly services: TableServices;
  readonly matchLog: MatchLog;
  readonly attendance = new Attendance();
  readonly timers = new AbsenceTimers(this);
  /** The match that is being played, if there is one. */
  liveMatch: LiveMatch | undefined;
  /** After a failure or `close`, the queue skips its tasks. */
  closed = false;
  private readonly queue = pLimit(1);
  private readonly backlogs = new Counts();
  private readonly listeners: ((event: TableEvent) => void)[] = [];
  /** The latest match as it was loaded from the store. It is kept only until the first listener has received it. */
  private restored: Match | undefined;
  /** The log length and match time of the latest match at its last commit. */
  private committed = { seq: 0, time: 0 };
  private stored: { table: Table; result: Result | undefined; status: TableStatus } | undefined;
  private viewers = 0;
  private stalled = false;

  private constructor(services: TableServices, matchLog: MatchLog, match: Match | undefined) {
    this.services = services;
    this.matchLog = matchLog;
    this.restored = match;
    matchLog.onStall = (matchTime) => this.stall(matchTime);
    if (match && matchLog.hasClaim) {
      const countdownMs = REBUILT_COUNTDOWN_MS[match.mode.ticks ? 'ticks' : 'moves'];
      this.play(match, Math.min(services.timing.countdownMs, countdownMs)).pause('players');
    }
  }

  /** Loads a table and takes ownership of it. A live match is rebuilt, and is paused until its players reconnect. */
  static async open(services: TableServices, tableId: string): Promise<LiveTable> {
    const { matchLog, match } = await MatchLog.open(services, await services.takeovers.take(tableId));
    return new LiveTable(services, matchLog, match);
  }

  /** The table's record, as it was last committed. */
  get table(): Table {
    return this.matchLog.table;
  }

  /** The listener is called at once with the table's current state. */
  subscribe(listener: (event: TableEvent) => void): void {
    this.listeners.push(listener);
    this.refresh(this.liveMatch?.match ?? this.restored);
    this.restored = undefined;
  }

  /** Resolves once the command's effect is committed and published, or to the reason why it was refused. */
  handle(player: Identity, { type, payload, arrivedAt }: Command): Answer {
    const playerId = player.id;
    switch (type) {
      case 'input':
        return this.input(playerId, payload, arrivedAt);
      case 'resign':
        return this.request(playerId, () => this.inSeat(playerId, (seat) => this.resign(seat)));
      case 'ready':
        return this.request(playerId, () => this.inSeat(playerId, () => getReady(this, playerId, payload)));
      case 'leave':
        return this.request(playerId, () => leaveTable(this, playerId));
      case 'host':
        return this.request(playerId, () => runHostAction(this, player, payload));
    }
  }

  /** Whether a command that arrives now would have the same outcome after a wait for the next commit. */
  canCommandWait(): boolean {
    return this.liveMatch?.canInputWait() ?? true;
  }

  /** Readmits a member, or gives a new player a free seat. */
  async admit(player: Identity): Answer {
    // A returning player skips the queue, where a commit could block them for the length of an outage.
    if (isMember(this.table, player.id) && withName(this.table, player) === this.table) return undefined;
    const refusal = await this.request(player.id, () => seatPlayer(this, player));
    return refusal?.code === 'paused' ? new Refusal('unavailable', refusal.message) : refusal;
  }

  /** Records that one of a member's sockets has opened. */
  arrive(playerId: string, address: Address): void {
    this.attendance.arrive(playerId, address);
    this.refresh();
    if (!this.liveMatch) this.enqueue(() => startIfReady(this));
  }

  /** Records that a socket has closed. `broke` means that the connection was lost, not closed by the player. */
  depart(playerId: string, broke: boolean): void {
    this.attendance.depart(playerId, broke);
    this.refresh();
  }

  erase(playerId: string): void {
    this.enqueue(() => erasePlayer(this, playerId));
  }

  /** Handles a tournament's call. It is refused if the table is closing or cannot save, and the tournament retries. */
  call(call: TournamentCall): Promise<CallAnswer | Refusal> {
    return this.request('tournament', () => answerCall(this, call));
  }

  setViewers(viewers: number): void {
    this.viewers = viewers;
    this.refresh();
  }

  /** Saves the table again if its record is at least this old, which keeps its links from expiring. */
  touch(olderThanMs: number): void {
    if (steadyClock.now() - this.table.touchedAt >= olderThanMs) this.enqueue(() => this.save(this.table));
  }

  /** Resolves when the task that is running has ended. */
  async close(): Promise<void> {
    this.closed = true;
    await this.queue(() => undefined);
    this.liveMatch?.stop();
    this.timers.stop();
    this.services.slots.release(this);
  }

  /** Queues a task for which `caller` awaits an answer. */
  private request<T>(caller: string, task: () => T | Promise<T>): Promise<T | Refusal> {
    if (this.stalled) return Promise.resolve(NOT_SAVING);
    if (this.backlogs.of(caller) >= MAX_BACKLOG) return Promise.resolve(TOO_MANY);
    this.backlogs.add(caller, 1);
    return this.queue(() => {
      this.backlogs.add(caller, -1);
      return this.attempt(task);
    });
  }

  /** Queues a task that nobody awaits. */
  enqueue(task: () => unknown): void {
    void this.queue(() => this.attempt(task));
  }

  // Only a task in the queue may call the four methods below.

  async save(table: Table): Promise<void> {
    await this.matchLog.save(table);
    this.endStall();
    this.refresh();
  }

  /** Starts the next match with the players' contributions to its seed, in seat order. */
  async start(contributions: string[]): Promise<void> {
    const match = await this.matchLog.start(contributions);
    this.attendance.forgetContributions();
    this.endStall();
    this.play(match, this.services.timing.countdownMs).resume();
    this.refresh(match);
    this.services.slots.chargeStart(this, this.table);
  }

  resign(seat: number): Answer | Refusal {
    return this.liveMatch?.resign(seat) ?? this.notPlaying();
  }

  /** Applies entries to the live match, commits them, and publishes them. Only the first may be refused. */
  async record(...entries: Entry[]): Answer {
    const liveMatch = this.liveMatch!;
    const { match } = liveMatch;
    for (const entry of entries) {
      const refusal = match.apply(entry);
      if (refusal) return refusal;
    }
    // The view is built before the commit, so that the move's many temporary objects can be freed during the wait.
    const view = { seq: match.seq, view: match.view() };
    await this.matchLog.append(match, entries, this.services.slots.payerOf(this));

    const statusChanged = this.stalled || match.result;
    this.endStall();
    liveMatch.schedule();
    if (match.result) this.liveMatch = undefined;
    if (statusChanged) updateWaits(this);
    this.committed = { seq: match.seq, time: match.time };
    const { matchId } = this.table;
    const { clock, startsAt } = liveMatch.clock.read();
    // Spectators need one update per entry. Players get the view of the whole batch with the first update.
    for (const [index, entry] of entries.entries()) {
      const seq = match.seq - entries.length + index + 1;
      const status = statusChanged && seq === match.seq ? this.status() : undefined;
      const update = { seq, move: { matchId, clock, startsAt, entry }, status };
      this.publish({ type: 'update', update, view: index === 0 ? view : undefined });
    }
    return undefined;
  }

  /** Pauses or resumes the match as the table and its players now require, and publishes the status. */
  refresh(match?: Match): void {
    if (match) this.committed = { seq: match.seq, time: match.time };
    updateWaits(this);
    this.liveMatch?.schedule();
    const update = { status: this.status(), seq: this.committed.seq };
    this.publish({ type: 'update', update, view: match && { seq: match.seq, view: match.view() } });
  }

  publish(event: TableEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  private input(playerId: string, input: unknown, arrivedAt?: number): Answer {
    const play = (): Answer | Refusal =>
      this.inSeat(playerId, (seat) => this.liveMatch?.input(seat, input) ?? this.notPlaying());
    if (this.liveMatch?.takesInputAtOnce) return Promise.resolve(play());
    return this.services.metrics.timeMove(this.request(playerId, play), arrivedAt);
  }

  private inSeat(playerId: string, act: (seat: number) => Answer | Refusal): Answer | Refusal {
    const seat = seatOf(this.table, playerId);
    return seat >= 0 && isMember(this.table, playerId)
      ? act(seat)
      : new Refusal('spectator', 'You have no seat at this table.');
  }

  private notPlaying(): Refusal {
    return this.matchLog.result ? MATCH_OVER : new Refusal('not_started', 'The match has not begun.');
  }

  private play(match: Match, countdownMs: number): LiveMatch {
    const Kind = match.mode.ticks ? TickMatch : MoveMatch;
    return (this.liveMatch = new Kind(this, match, match.mode.timed ? countdownMs : 0));
  }

  private status(): TableStatus {
    const { table, committed, liveMatch } = this;
    const { result } = this.matchLog;
    // This part of the status needs a hash and three JSON strings, so it is cached until the table or result changes.
    if (this.stored?.table !== table || this.stored.result !== result)
      this.stored = { table, result, status: storedStatus(table, result, 0) };
    const { status } = this.stored;
    return {
      ...status,
      clock: committed.time,
      startsAt: committed.time,
      ...liveMatch?.clock.read(),
      paused: this.stalled ? 'storage' : (liveMatch?.paused ?? ''),
      viewers: this.viewers,
      players: this.attendance.mark(status.players),
    };
  }

  /** Pauses the match while a write is blocked, because no move can be committed until that write finishes. */
  private stall(matchTime?: number): void {
    this.stalled = true;
    this.liveMatch?.pause('storage', matchTime);
    this.refresh();
  }

  private endStall(): void {
    this.stalled = false;
    this.liveMatch?.resume('storage');
  }

  /** Runs a task. One that throws may have left the state inconsistent, so the table closes and runs no more. */
  private async attempt<T>(task: () => T | Promise<T>): Promise<T | Refusal> {
    try {
      return this.closed ? CLOSING : await task();
    } catch (error) {
      this.closed = true;
      this.publish({ type: 'failed', error });
      return CLOSING;
    }
  }
}
