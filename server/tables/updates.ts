import type { ClockReading } from '../../shared/game/clock.ts';
import type { Entry } from '../../shared/game/entry.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';

/** What a play room tells its table's watch room, always after the commit. */
export interface TableUpdate {
  status?: TableStatus;
  move?: ClockReading & { matchId: string; seq: number; entry: Entry };
}

export function updatesTopic(tableId: string): string {
  return `updates:${tableId}`;
}

/** Carries the number of spectators back. The play room answers each with its status. */
export function viewersTopic(tableId: string): string {
  return `viewers:${tableId}`;
}
