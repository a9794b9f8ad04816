import { setTimeout as delay } from 'node:timers/promises';
import pTimeout from 'p-timeout';
import { nextRoundAt, phaseOf } from '../../shared/tournaments/tournament.ts';
import type { Services } from '../services.ts';
import { activeTournaments, loadTournament, restTournament } from '../store/tournaments.ts';
import { type Clerk, sidesOf } from './clerk.ts';
import { type Floor, Referee } from './referee.ts';

const STOP_MS = 1000;

/** At each beat, does whatever the stored facts make due in the tournaments whose leases this process holds. */
export class Timekeeper {
  private readonly referees = new Map<string, { referee: Referee; release: () => void }>();
  private readonly stopping = new AbortController();
  private beating: Promise<void> | undefined;
  private readonly services: Services;
  private readonly floor: Floor;
  private readonly clerk: Clerk;

  constructor(services: Services, floor: Floor, clerk: Clerk) {
    this.services = services;
    this.floor = floor;
    this.clerk = clerk;
  }

  start(): void {
    this.beating = this.beat();
  }

  /** A task that an outage holds up is left to the store, which ends it as it closes. */
  async stop(): Promise<void> {
    this.stopping.abort();
    if (this.beating) await pTimeout(this.beating, { milliseconds: STOP_MS, message: false });
  }

  private async beat(): Promise<void> {
    const { store, timing, log } = this.services;
    const { signal } = this.stopping;
    while (await delay(timing.tournamentBeatMs, true, { signal }).catch(() => false)) {
      const ids = store.journal.stalled
        ? []
        : await activeTournaments(store.queries).catch((): string[] => []);
      for (const id of this.referees.keys()) if (!ids.includes(id)) this.dismiss(id);
      for (const id of ids) {
        await this.clerk
          .inTurn(id, () => this.advance(id))
          .catch((error: unknown) => {
            this.dismiss(id);
            if (!signal.aborted) log.error({ err: error, tournamentId: id }, 'A tournament could not go on.');
          });
      }
    }
  }

  private async advance(id: string): Promise<unknown> {
    const referee = !this.stopping.signal.aborted && (await this.refereeOf(id));
    if (!referee) return;
    const { queries, journal } = this.services.store;
    const stored = (await loadTournament(queries, id))!;
    const { actual, shown } = sidesOf(stored);
    const forfeits = await referee.inspect(actual);
    if (forfeits.length > 0) return this.clerk.append(stored, forfeits);
    if (!referee.isInLine(actual)) return;

    const startsAt = nextRoundAt(actual);
    // Pairings would give the last round's results away, so they wait until those are public.
    if (startsAt !== undefined)
      return startsAt <= Date.now() && phaseOf(shown) === 'break' && this.clerk.beginRound(stored);
    if (phaseOf(actual) !== 'playing' || actual.paused)
      return journal.run((transaction) => restTournament(transaction, stored));
  }

  /** Resolves to nothing if another process runs the tournament. */
  async refereeOf(id: string): Promise<Referee | undefined> {
    if (!this.referees.has(id)) {
      const release = await this.services.site.owners.acquire(`tournament:${id}`, () => this.dismiss(id));
      if (release) this.referees.set(id, { referee: new Referee(this.services, this.floor), release });
    }
    return this.referees.get(id)?.referee;
  }

  private dismiss(id: string): void {
    this.referees.get(id)?.release();
    this.referees.delete(id);
  }
}
