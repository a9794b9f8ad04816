import type { ClockReading } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import type { ChatLine } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';

/** A change to a table that has been committed. */
export interface TableUpdate {
  /** The length of the latest match's log. */
  seq: number;
  status?: TableStatus;
  /** Sent with each status. A kick blocks the player's chat at once, without waiting for the spectator delay. */
  kicked?: readonly string[];
  move?: ClockReading & { matchId: string; entry: Entry };
}

/** A message from a play room to its table's watch room. */
export type ToWatchers = TableUpdate | { chat: ChatLine };

/** A message from a watch room to its play room. The play room replies to a viewer count with its status. */
export type ToPlayers = { viewers: number } | { chat: ChatLine };

export function watchersTopic(tableId: string): string {
  return `watchers:${tableId}`;
}

export function playersTopic(tableId: string): string {
  return `players:${tableId}`;
}
