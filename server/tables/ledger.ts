import type { Entry } from '../../shared/game/entry.ts';
import { Match, type Setup } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { noContest, type Result } from '../../shared/game/result.ts';
import { setupOf } from '../../shared/replay/format.ts';
import { BYTES } from '../budgets.ts';
import { ModeFailure, restoreMatch } from '../matches/restore.ts';
import type { Services } from '../services.ts';
import { steadyClock } from '../steady-clock.ts';
import { type Append, type Claim, packEntries } from '../store/entries.ts';
import type { Work } from '../store/journal.ts';
import { finishMatch, FIRST_EPOCH, startMatch, suspendMatch } from '../store/matches.ts';
import { saveTable } from '../store/tables.ts';
import type { Takeover } from '../store/takeovers.ts';
import { beginMatch, concluded, type Table, withChange } from './table.ts';

/** How many entries are packed together. A shorter log is left as it is. */
const PACK_ENTRIES = { inPlay: 500, atEnd: 40 };

/** Another room has claimed the match, so this one must close without showing what it could not store. */
export class TakenOver extends Error {}

function throwUnlessOwner(stored: boolean): void {
  if (!stored) throw new TakenOver();
}

/** One table's records in the store. Its fields change only after a commit, so they are always safe to show. */
export class MatchLog {
  /** The latest match's result. */
  result: Result | undefined;
  private claim: Claim | undefined;
  /** How far this room has had the latest match's log packed. */
  private packedTo = 0;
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
  ): Promise<{ matchLog: MatchLog; match?: Match }> {
    const matchLog = new MatchLog(services, table);
    const { matchId } = table;
    if (matchId === '') return { matchLog };

    if (!claim && stored && !stored.result) throw new TakenOver();
    matchLog.claim = claim;
    const match = await restoreMatch(stored);
    if (match instanceof Refusal) {
      const err = match instanceof ModeFailure ? match.error : undefined;
      services.log.error({ err, matchId, cause: match.message }, 'A stored match is damaged.');
      matchLog.result = stored?.result ?? noContest('void');
      if (matchLog.claim) await matchLog.finish(noContest('void'));
      return { matchLog };
    }
    matchLog.result = stored?.result;
    if (matchLog.claim && match.result) await matchLog.finish(match.result);
    return { matchLog, match };
  }

  get live(): boolean {
    return this.claim !== undefined;
  }

  /** Joining reads the store, and in a cluster it may need Redis. */
  async canPlayersCome(): Promise<boolean> {
    const { node, store } = this.services;
    return node.trouble() === undefined && store.isHealthy();
  }

  async save(changed: Table, onStall: () => void): Promise<void> {
    const table = withChange(this.table, changed, steadyClock.now());
    await this.writeAsOwner((transaction) => saveTable(transaction, table), onStall);
    this.table = table;
    if (table.matchId === '') this.result = undefined;
  }

  async start(contributions: string[], onStall: () => void): Promise<Match> {
    const { header, table: begun } = beginMatch(this.table, contributions);
    const table = withChange(this.table, begun, header.startedAt!);
    const match = new Match(setupOf(header) as Setup);
    await this.writeAsOwner((transaction) => startMatch(transaction, header, table), onStall);
    this.table = table;
    this.result = undefined;
    this.claim = { matchId: header.id, epoch: FIRST_EPOCH };
    this.packedTo = 0;
    return match;
  }

  /** Stores the entries that the match has just applied, with any result that they brought. */
  append(match: Match, entries: Entry[], onStall: () => void): Promise<void> {
    const append = { claim: this.claim!, after: match.seq - entries.length, entries };
    // One write, because an append that was repeated after the result would be refused.
    if (match.result) return this.finish(match.result, append, onStall);
    return this.services.store.writes.append(append, onStall).then(throwUnlessOwner);
  }

  /** Compresses the entries that are stored, once there are enough of them. `onPacked` hears the bytes saved. */
  packIfDue({ seq, result }: Match, onPacked: (savedBytes: number) => void): void {
    if (seq - this.packedTo < PACK_ENTRIES[result ? 'atEnd' : 'inPlay']) return;
    this.packedTo = seq;
    const { matchId } = this.table;
    this.services.store.writeInBackground(async (transaction) => {
      const { entries, bytes } = await packEntries(transaction, matchId, seq);
      onPacked(entries * BYTES.entry - bytes);
    }, 'A log could not be packed.');
  }

  /** Marks the live match as needing no room. */
  async suspend(onStall: () => void): Promise<void> {
    const claim = this.claim!;
    throwUnlessOwner(
      await this.services.store.writes.run((transaction) => suspendMatch(transaction, claim), onStall),
    );
  }

  /** A match's epoch guards its log and its result. The table's lease guards the rest. */
  private async writeAsOwner(work: Work<void>, onStall: () => void): Promise<void> {
    const { store, node } = this.services;
    const stored = await store.writes.run(async (transaction) => {
      const owned = (await node.owners.pin(transaction, 'play', [this.table.id])).length > 0;
      if (owned) await work(transaction);
      return owned;
    }, onStall);
    throwUnlessOwner(stored);
  }

  private async finish(result: Result, last?: Append, onStall?: () => void): Promise<void> {
    const { table, publicAt } = concluded(this.table, result);
    const finish = { claim: this.claim!, last, result, table, publicAt };
    const stored = await this.services.store.writes.run(
      (transaction) => finishMatch(transaction, finish),
      onStall,
    );
    throwUnlessOwner(stored);
    this.table = table;
    this.result = result;
    this.claim = undefined;
  }
}
