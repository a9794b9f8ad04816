import { Refusal } from '../../shared/game/refusal.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { loadMatch, recentMatches, type StoredMatch } from './match-store.ts';
import {
  modeOf,
  type PublicState,
  publicStatesOf,
  storedStatus,
  type Table,
  type TableSnapshot,
  withResult,
} from './table.ts';
import type { TableUpdate } from './updates.ts';

export interface Scheduled<T = TableUpdate> {
  /** When spectators may see it, in milliseconds since 1970. */
  due: number;
  item: T;
}

/**
 * Loads the updates that a new watch room has missed: one for the table as spectators may see it now, followed by those
 * that the spectator delay still withholds. The matches that it loads are added to `read`.
 */
export async function loadHistory(
  db: Queries,
  table: Table,
  countdownMs: number,
  read: Map<string, StoredMatch>,
): Promise<[Scheduled, ...Scheduled[]]> {
  const now = steadyClock.now();
  const history: Scheduled[] = [];
  for (const { showing, shownAt } of await recentMatches(db, table, now)) {
    const stored = (await loadMatch(db, showing.matchId))!;
    read.set(showing.matchId, stored);
    history.push(...updatesOf(stored, showing, shownAt, now, modeOf(showing).timed ? countdownMs : 0));
  }

  // A state between games is inserted after the previous game and before the next, even if their times are equal.
  for (const state of publicStatesOf(table).filter(({ matchId }) => matchId === '')) {
    const next = history.findIndex(({ item }) => (item.status?.game ?? 0) > state.game);
    const place = next < 0 ? history.length : next;
    history.splice(place, 0, {
      due: Math.max(state.from, history[place - 1]?.due ?? 0),
      item: waitingUpdate(state),
    });
  }

  const past = history.findLastIndex(({ due }) => due <= now);
  const first = history[past] ?? {
    due: 0,
    item: waitingUpdate({ ...publicStatesOf(table)[0], game: 0, matchId: '' }),
  };
  return [first, ...history.slice(past + 1)];
}

function waitingUpdate(state: PublicState): TableUpdate {
  const settings = modeOf(state).options.parse(state.house.options);
  return { seq: 0, status: storedStatus({ ...state, settings }, undefined, 0) };
}

/** The updates for a match's start, entries and end. Entries that are already due are merged into the first update. */
function updatesOf(
  { result, publicAt, recording, suspended }: StoredMatch,
  showing: TableSnapshot,
  shownAt: number,
  now: number,
  countdownMs: number,
): Scheduled[] {
  const { log, storedAt } = recording instanceof Refusal ? { log: [], storedAt: [] } : recording;
  const dues = storedAt.map((time) => Math.max(time + 1000 * showing.house.delaySeconds, shownAt));
  // The last entry and the result are committed together, so they are shown together.
  const moves = result ? Math.max(log.length - 1, 0) : log.length;
  const seen = Math.min(dues.findLastIndex((due) => due <= now) + 1, moves);
  const time = log[seen - 1]?.at ?? 0;
  const sinceMs = seen > 0 ? now - dues[seen - 1] : Math.max(now - shownAt, 0) - countdownMs;

  const updates: Scheduled[] = [
    {
      due: shownAt,
      item: {
        seq: seen,
        status: suspended ? storedStatus(showing, undefined, time) : runningStatus(showing, time, sinceMs),
      },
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
    const status = storedStatus(withResult(showing, result), result, log.at(-1)?.at ?? 0);
    updates.push({ due: publicAt!, item: { seq: log.length, status } });
  }
  return updates;
}

/** Connections and pauses are not stored, so this assumes normal play until the play room's updates correct it. */
function runningStatus(showing: TableSnapshot, time: number, sinceMs: number): TableStatus {
  const status = storedStatus(showing, undefined, time);
  return {
    ...status,
    paused: '',
    clock: time + sinceMs,
    players: status.players.map((player) => ({ ...player, connected: true })),
  };
}
