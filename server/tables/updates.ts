import type { ClockReading } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import type { ChatLine } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';

/** What has been committed at a table. */
export interface TableUpdate {
  /** The length of the latest match's log. */
  seq: number;
  status?: TableStatus;
  /** With a status. A kicked player may not chat from then on, whatever the delay. */
  kicked?: readonly string[];
  move?: ClockReading & { matchId: string; entry: Entry };
}

/** What a play room tells its table's watch room. */
export type ToWatchers = TableUpdate | { chat: ChatLine };

/** What the watch room tells the play room, which answers a count of spectators with its status. */
export type ToPlayers = { viewers: number } | { chat: ChatLine };

export function watchersTopic(tableId: string): string {
  return `watchers:${tableId}`;
}

export function playersTopic(tableId: string): string {
  return `players:${tableId}`;
}
