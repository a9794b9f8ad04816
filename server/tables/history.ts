import { Refusal } from '../../shared/game/refusal.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import { loadMatch, recentMatches, type StoredMatch } from '../store/matches.ts';
import type { Queries } from '../store/schema.ts';
import { modeOf, publicFrom, restingStatus, type Showing, type Table, withResult } from './table.ts';
import type { TableUpdate } from './updates.ts';

export interface Scheduled<T = TableUpdate> {
  /** When spectators may see it, in milliseconds since 1970. */
  due: number;
  item: T;
}

/**
 * Rebuilds from the store what a new watch room has missed: one update for how the table stood at its delay,
 * and then those that are not yet due. It leaves the matches that it read in `read`.
 */
export async function loadHistory(
  db: Queries,
  table: Table,
  countdownMs: number,
  read: Map<string, StoredMatch>,
): Promise<[Scheduled, ...Scheduled[]]> {
  const now = Date.now();
  const history: Scheduled[] = [];
  const matches = await recentMatches(db, table, now);
  for (const { showing, shownAt } of matches) {
    const stored = (await loadMatch(db, showing.matchId))!;
    read.set(showing.matchId, stored);
    history.push(...updatesOf(stored, showing, shownAt, now, modeOf(showing).timed ? countdownMs : 0));
  }

  const past = history.findLastIndex(({ due }) => due <= now);
  const coming = history.slice(past + 1);
  if (table.matchId === '') {
    const waiting = { due: 0, item: { seq: 0, status: restingStatus(table, undefined, 0) } };
    if (coming.length === 0) return [waiting];
    coming.push({ ...waiting, due: publicFrom(table, table.touchedAt) });
  }
  if (past >= 0) return [history[past], ...coming];

  const first: Showing = matches.at(0)?.showing ?? table;
  const before = restingStatus({ ...first, game: first.game - 1, matchId: '' }, undefined, 0);
  return [{ due: 0, item: { seq: 0, status: before } }, ...coming];
}

/** A match's start, its entries and its end. All that is already due is folded into one. */
function updatesOf(
  { result, publicAt, recording }: StoredMatch,
  showing: Showing,
  shownAt: number,
  now: number,
  countdownMs: number,
): Scheduled[] {
  const { log, storedAt } = recording instanceof Refusal ? { log: [], storedAt: [] } : recording;
  const dues = storedAt.map((time) => Math.max(time + 1000 * showing.house.delaySeconds, shownAt));
  // The last entry and the result are one commit, and are shown together.
  const moves = result ? Math.max(log.length - 1, 0) : log.length;
  const seen = Math.min(dues.findLastIndex((due) => due <= now) + 1, moves);
  const time = log[seen - 1]?.at ?? 0;
  const sinceMs = seen > 0 ? now - dues[seen - 1] : Math.max(now - shownAt, 0) - countdownMs;

  const updates: Scheduled[] = [
    {
      due: shownAt,
      item: { seq: seen, status: runningStatus(showing, time, sinceMs) },
    },
  ];
  for (let index = seen; index < moves; index++) {
    const entry = log[index];
    updates.push({
      due: dues[index],
      item: {
        seq: index + 1,
        move: { matchId: showing.matchId, entry, clock: entry.at, startsAt: entry.at },
      },
    });
  }
  if (result) {
    const status = restingStatus(withResult(showing, result), result, log.at(-1)?.at ?? 0);
    updates.push({ due: publicAt!, item: { seq: log.length, status } });
  }
  return updates;
}

/** Who was connected, and any pause, is not stored. The play room's own updates bring those once they are due. */
function runningStatus(showing: Showing, time: number, sinceMs: number): TableStatus {
  const status = restingStatus(showing, undefined, time);
  return {
    ...status,
    paused: '',
    clock: time + sinceMs,
    players: status.players.map((player) => ({ ...player, connected: true })),
  };
}
