import { eventLoopUtilization } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import pTimeout from 'p-timeout';
import { nextRoundAt, phaseOf, type Tournament } from '../../shared/tournaments/tournament.ts';
import { logFailure } from '../platform/outage.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { TableService, TableServices } from '../tables/table-service.ts';
import type { TournamentLog } from './log.ts';
import { RoundRunner } from './round-runner.ts';
import { activeTournaments, markInactive } from './store.ts';

const STOP_MS = 1000;
/** The CPU time per tick that is shared, round-robin, by all tournaments in which no human is playing. */
const UNATTENDED_MS = 40;

/** On a timer, starts due games and rounds and records forfeits, in the tournaments whose leases this process holds. */
export class TournamentScheduler {
  private readonly runners = new Map<string, { runner: RoundRunner; release: () => void }>();
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private readonly services: TableServices;
  private readonly tables: TableService;
  private readonly log: TournamentLog;
  /** The id of the unattended tournament that was advanced last. The next tick continues after it. */
  private lastTurn = '';

  constructor(services: TableServices, tables: TableService, log: TournamentLog) {
    this.services = services;
    this.tables = tables;
    this.log = log;
  }

  start(): void {
    this.running = this.loop();
  }

  /** Waits up to `STOP_MS` for the current tick. A task stuck in a database outage ends when the store closes. */
  async stop(): Promise<void> {
    this.stopping.abort();
    if (this.running) await pTimeout(this.running, { milliseconds: STOP_MS, message: false });
  }

  private async loop(): Promise<void> {
    const { store, timing, log } = this.services;
    const { signal } = this.stopping;
    while (await delay(timing.tournamentPollMs, true, { signal }).catch(() => false)) {
      try {
        await this.advanceAll(store.writes.stalled ? [] : await activeTournaments(store.queries));
      } catch (error) {
        if (!signal.aborted) logFailure(log, error, 'The running tournaments could not be listed.');
        await this.advanceAll([]);
      }
    }
  }

  private async advanceAll(ids: string[]): Promise<void> {
    const active = new Set(ids);
    for (const id of this.runners.keys()) if (!active.has(id)) this.drop(id);
    const { attended = [], unattended = [] } = Object.groupBy(ids.toSorted(), (id) =>
      this.runners.get(id)?.runner.attended ? 'attended' : 'unattended',
    );
    for (const id of attended) await this.advanceInTurn(id);

    const next = Math.max(
      unattended.findIndex((id) => id > this.lastTurn),
      0,
    );
    const before = eventLoopUtilization();
    for (const id of [...unattended.slice(next), ...unattended.slice(0, next)]) {
      await this.advanceInTurn((this.lastTurn = id));
      if (eventLoopUtilization(before).active > UNATTENDED_MS) break;
    }
  }

  private async advanceInTurn(id: string): Promise<void> {
    try {
      await this.log.turns.run(id, () => this.advance(id));
    } catch (error) {
      this.drop(id);
      if (!this.stopping.signal.aborted)
        logFailure(this.services.log, error, 'A tournament could not go on.', { tournamentId: id });
    }
    await nextTurn();
  }

  /** Closes the undecided tables of a tournament that the operator has ended. A game in play ends with no result. */
  async closeTables({ ended, rounds }: Tournament): Promise<void> {
    for (const { tableId, decision } of ended ? (rounds.at(-1) ?? []) : [])
      if (tableId && !decision) await this.tables.close(tableId);
  }

  private async advance(id: string): Promise<unknown> {
    const runner = !this.stopping.signal.aborted && (await this.runnerOf(id));
    if (!runner) return;
    const { writes } = this.services.store;
    const { stored, actual, shown } = (await this.log.load(id))!;
    // Ending a tournament closes its tables, but a crash may have interrupted that, so it is repeated here.
    await this.closeTables(actual);
    const forfeits = await runner.advance(actual);
    if (forfeits.length > 0) return this.log.append(stored, forfeits);
    if (!runner.isUpToDate(actual)) return;

    const startsAt = nextRoundAt(actual);
    // New pairings would reveal the last round's results, so the next round waits until those results are public.
    if (startsAt !== undefined) {
      if (startsAt > steadyClock.now() || phaseOf(shown) !== 'break') return;
      const removals = await this.log.removals(actual);
      return removals.length > 0 ? this.log.append(stored, removals) : this.log.beginRound(stored);
    }
    if (phaseOf(actual) !== 'playing' || actual.paused)
      return writes.run((transaction) => markInactive(transaction, stored));
  }

  /** Acquires the tournament's lease and returns its runner, or undefined if another process holds the lease. */
  async runnerOf(id: string): Promise<RoundRunner | undefined> {
    if (!this.runners.has(id)) {
      const release = await this.services.node.owners.acquire(`tournament:${id}`, () => this.drop(id));
      if (release)
        this.runners.set(id, { runner: new RoundRunner(this.services, this.tables.rooms), release });
    }
    return this.runners.get(id)?.runner;
  }

  private drop(id: string): void {
    this.runners.get(id)?.release();
    this.runners.delete(id);
  }
}
