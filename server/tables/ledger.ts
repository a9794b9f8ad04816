import type { Entry } from '../../shared/game/entry.ts';
import { Match, type Setup } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { noContest, type Result } from '../../shared/game/result.ts';
import { setupOf } from '../../shared/replay/format.ts';
import { restoreMatch } from '../matches/restore.ts';
import type { Services } from '../services.ts';
import type { Append, Claim } from '../store/entries.ts';
import type { Work } from '../store/journal.ts';
import { finishMatch, FIRST_EPOCH, startMatch } from '../store/matches.ts';
import { saveTable } from '../store/tables.ts';
import type { Takeover } from '../store/takeovers.ts';
import { beginMatch, concluded, modeOf, type Table } from './table.ts';

/** Another room has claimed the match, so this one must close without showing what it could not store. */
export class TakenOver extends Error {}

function insistOnOwning(stored: boolean): void {
  if (!stored) throw new TakenOver();
}

/** One table's records in the store. Its fields change only after a commit, so they are always safe to show. */
export class Ledger {
  /** The latest match's result. */
  result: Result | undefined;
  private claim: Claim | undefined;
  private readonly services: Services;
  table: Table;

  private constructor(services: Services, table: Table) {
    this.services = services;
    this.table = table;
  }

  /** Rebuilds the latest match of a table that has been taken over. A damaged live match is voided. */
  static async open(
    services: Services,
    { table, claim, stored }: Takeover,
  ): Promise<{ ledger: Ledger; match?: Match }> {
    const ledger = new Ledger(services, table);
    const { matchId } = table;
    if (matchId === '') return { ledger };

    if (!claim && stored && !stored.result) throw new TakenOver();
    ledger.claim = claim;
    const match = restoreMatch(stored);
    if (match instanceof Refusal) {
      services.log.error({ matchId, cause: match.message }, 'A stored match is damaged.');
      ledger.result = stored?.result ?? noContest('void');
      if (ledger.claim) await ledger.finish(noContest('void'));
      return { ledger };
    }
    ledger.result = stored?.result;
    if (ledger.claim && match.result) await ledger.finish(match.result);
    return { ledger, match };
  }

  get live(): boolean {
    return this.claim !== undefined;
  }

  /** Joining reads the store, and in a cluster it may need Redis. */
  async canPlayersCome(): Promise<boolean> {
    const { site, store } = this.services;
    return site.trouble() === undefined && store.isHealthy();
  }

  async save(changed: Table, onStall: () => void): Promise<void> {
    const table = { ...changed, touchedAt: Date.now() };
    await this.writeAsOwner((transaction) => saveTable(transaction, table), onStall);
    this.table = table;
    if (table.matchId === '') this.result = undefined;
  }

  async start(contributions: string[], onStall: () => void): Promise<Match> {
    const { header, table } = beginMatch({ ...this.table, touchedAt: Date.now() }, contributions);
    const match = new Match(setupOf(header) as Setup);
    await this.writeAsOwner((transaction) => startMatch(transaction, header, table), onStall);
    this.table = table;
    this.result = undefined;
    this.claim = { matchId: header.id, epoch: FIRST_EPOCH };
    return match;
  }

  /** Stores the entries that the match has just applied, with any result that they brought. */
  append(match: Match, entries: Entry[], onStall: () => void): Promise<void> {
    const append = { claim: this.claim!, after: match.seq - entries.length, entries };
    // One write, because an append that was repeated after the result would be refused.
    if (match.result) return this.finish(match.result, append, onStall);
    return this.services.store.journal.append(append, onStall).then(insistOnOwning);
  }

  /** A match's epoch guards its log and its result. The table's lease guards the rest. */
  private async writeAsOwner(work: Work<void>, onStall: () => void): Promise<void> {
    const { store, site } = this.services;
    const stored = await store.journal.run(async (transaction) => {
      const owned = (await site.owners.pin(transaction, 'play', [this.table.id])).length > 0;
      if (owned) await work(transaction);
      return owned;
    }, onStall);
    insistOnOwning(stored);
  }

  private async finish(result: Result, last?: Append, onStall?: () => void): Promise<void> {
    const { table, publicAt } = concluded({ ...this.table, touchedAt: Date.now() }, result);
    const earned = modeOf(table).achievement?.(table.settings, result);
    const achievement = earned && { ...earned, playerId: table.seats[0]!.id, mode: table.mode };
    const finish = { claim: this.claim!, last, result, table, publicAt, achievement };
    const stored = await this.services.store.journal.run(
      (transaction) => finishMatch(transaction, finish),
      onStall,
    );
    insistOnOwning(stored);
    this.table = table;
    this.result = result;
    this.claim = undefined;
  }
}
