import { CompiledQuery } from 'kysely';
import type { Entry } from '../../shared/game/entry.ts';
import { Match, type Setup } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { noContest, type Result } from '../../shared/game/result.ts';
import { setupOf } from '../../shared/replay/format.ts';
import { type Address, BYTES } from '../platform/budgets.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { Work } from '../platform/write-batcher.ts';
import {
  type Append,
  type Claim,
  finishMatch,
  FIRST_EPOCH,
  startMatch,
  suspendMatch,
} from './match-store.ts';
import { packEntries } from './packed-log.ts';
import { ModeFailure, restoreMatch } from './restore.ts';
import type { TableServices } from './table-service.ts';
import { saveTable } from './table-store.ts';
import { beginMatch, finishedNow, type Table, withChange } from './table.ts';
import type { Takeover } from './takeovers.ts';

/** How many new entries trigger compression, during a match and at its end. */
const PACK_ENTRIES = { inPlay: 500, atEnd: 40 };

/** Thrown when another room has claimed the match. This room must close without publishing the failed write. */
export class TakenOver extends Error {}

function throwUnlessOwner(stored: boolean): void {
  if (!stored) throw new TakenOver();
}

/** Stores one table and its match log. The fields change only after a commit, so they are always safe to publish. */
export class MatchLog {
  /** The latest match's result. */
  result: Result | undefined;
  suspended = false;
  /** Called when a write is blocked by an outage. For an append, it receives the match's time. */
  onStall: ((matchTime?: number) => void) | undefined;
  private claim: Claim | undefined;
  /** The last entry of the latest match that this room has queued for compression. */
  private packedTo = 0;
  private readonly services: TableServices;
  table: Table;

  private constructor(services: TableServices, table: Table) {
    this.services = services;
    this.table = table;
  }

  /** Rebuilds the latest match of a table that has been taken over. A damaged live match is voided. */
  static async open(
    services: TableServices,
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

  /** Whether the latest match is still being played, and this table may write to its log. */
  get hasClaim(): boolean {
    return this.claim !== undefined;
  }

  async save(changed: Table): Promise<void> {
    const table = withChange(this.table, changed, steadyClock.now());
    await this.writeAsOwner((transaction) => saveTable(transaction, table));
    this.table = table;
    if (table.matchId === '') this.result = undefined;
  }

  async start(contributions: string[]): Promise<Match> {
    const { header, table: begun } = beginMatch(this.table, contributions);
    const table = withChange(this.table, begun, header.startedAt!);
    const match = new Match(setupOf(header) as Setup);
    await this.writeAsOwner((transaction) => startMatch(transaction, header, table, this.services.hooks));
    this.table = table;
    this.result = undefined;
    this.claim = { matchId: header.id, epoch: FIRST_EPOCH };
    this.packedTo = 0;
    return match;
  }

  /** Stores the entries that the match has just applied, and any result, and charges the storage to `payer`. */
  async append(match: Match, entries: Entry[], payer: Address): Promise<void> {
    const { store, slots } = this.services;
    const append = { claim: this.claim!, after: match.seq - entries.length, entries };
    const onStall = (): void => this.onStall?.(match.time);
    // The last entries are written with the result, because a separate append retried after it would be refused.
    if (match.result) await this.finish(match.result, append, onStall);
    else throwUnlessOwner(await store.writes.add(appendEntries, append, onStall));
    slots.chargeStorage(payer, entries.length * BYTES.entry);
    if (match.seq - this.packedTo >= PACK_ENTRIES[match.result ? 'atEnd' : 'inPlay'])
      this.pack(match.seq, payer);
  }

  /** Marks the live match as suspended, so that it has no room until its player rejoins. */
  async suspend(): Promise<void> {
    const claim = this.claim!;
    throwUnlessOwner(
      await this.services.store.writes.run((transaction) => suspendMatch(transaction, claim), this.onStall),
    );
    this.suspended = true;
  }

  private pack(seq: number, payer: Address): void {
    const { store, slots } = this.services;
    const { matchId } = this.table;
    this.packedTo = seq;
    store.writeInBackground(async (transaction) => {
      const { entries, bytes } = await packEntries(transaction, matchId, seq);
      slots.chargeStorage(payer, bytes - entries * BYTES.entry);
    }, 'A log could not be packed.');
  }

  /** Writes only if this process holds the table's lease. Entries and results are guarded by the epoch instead. */
  private async writeAsOwner(work: Work<void>): Promise<void> {
    const { store, node } = this.services;
    const stored = await store.writes.run(async (transaction) => {
      const owned = (await node.owners.pin(transaction, 'play', [this.table.id])).length > 0;
      if (owned) await work(transaction);
      return owned;
    }, this.onStall);
    throwUnlessOwner(stored);
  }

  private async finish(result: Result, last?: Append, onStall?: () => void): Promise<void> {
    const { table, publicAt } = finishedNow(this.table, result);
    const finish = { claim: this.claim!, last, result, table, publicAt };
    const stored = await this.services.store.writes.run(
      (transaction) => finishMatch(transaction, finish, this.services.hooks),
      onStall,
    );
    throwUnlessOwner(stored);
    this.table = table;
    this.result = result;
    this.claim = undefined;
  }
}

/** One fixed statement inserts any number of entries, because building a query costs more than running it. */
const appendText = (postgres: boolean): string => `
  insert into entries (match_id, seq, stored_at, body)
  select item.value ->> 0, cast(item.value ->> 2 as integer), cast($1 as bigint), item.value ->> 3
  from ${postgres ? 'json_array_elements' : 'json_each'}($2) as item
  where exists (
    select 1 from matches
    where id = item.value ->> 0 and epoch = cast(item.value ->> 1 as integer) and result is null
    ${postgres ? 'for share' : ''})
  on conflict do nothing`;
const APPEND = { postgres: appendText(true), sqlite: appendText(false) };

/** Stores the appends whose claims are still valid, and returns the others. It needs no transaction. */
export async function appendEntries(db: Queries, postgres: boolean, appends: Append[]): Promise<Append[]> {
  if (appends.length === 0) return [];
  const items: unknown[] = [];
  for (const { claim, after, entries } of appends)
    entries.forEach((entry, index) => items.push([claim.matchId, claim.epoch, after + index + 1, entry]));
  const { numAffectedRows } = await db.executeQuery(
    CompiledQuery.raw(postgres ? APPEND.postgres : APPEND.sqlite, [steadyClock.now(), JSON.stringify(items)]),
  );
  if (Number(numAffectedRows) === items.length) return [];

  // Either a claim is out of date, or this is a retry of a commit whose response was lost.
  const matchIds = appends.map(({ claim }) => claim.matchId);
  const live = await db
    .selectFrom('matches')
    .select(['id', 'epoch'])
    .where('id', 'in', matchIds)
    .where('result', 'is', null)
    .execute();
  const epochs = new Map(live.map(({ id, epoch }) => [id, epoch]));
  return appends.filter(({ claim }) => epochs.get(claim.matchId) !== claim.epoch);
}
