import type { ClockReading } from '../game/clock.ts';
import type { View } from '../game/mode.ts';
import type { Result } from '../game/result.ts';
import type { TableSettings } from './hosting.ts';

/** Why a match's clock is stopped. */
export type Pause = 'players' | 'storage' | 'host' | 'busy';

export interface PlayerStatus {
  /** Empty while the seat is free. */
  id: string;
  name: string;
  bot: boolean;
  connected: boolean;
  /** Whether the host removed the player during a game. They stay in that game's result, but lose their seat. */
  kicked: boolean;
  /** Whether they have asked for the next game. */
  ready: boolean;
  /** Games won at this table. */
  wins: number;
}

/** A room's state, apart from the game position. */
export interface TableStatus extends ClockReading {
  mode: string;
  /** The mode's settings, in JSON. */
  settings: string;
  /** The `TableSettings`, in JSON. */
  house: string;
  /** How many matches have begun at this table. */
  game: number;
  /** The hash of the next match's secret. */
  nextCommitment: string;
  /** The id of the latest match. It is empty before the first match, and after the players or settings change. */
  matchId: string;
  paused: Pause | '';
  /** That match's result in JSON, or empty while there is none. */
  result: string;
  /** Whether one person plays alone or against the server's bots, outside a tournament. They can pause the game. */
  solo: boolean;
  viewers: number;
  players: PlayerStatus[];
}

/** A room's whole state. A client can draw the table from this alone, even if it joined during a match. */
export interface TableState<V extends View = View> extends TableStatus {
  /** How many entries of the match's log `view` includes. */
  seq: number;
  view?: V;
}

export function resultOf({ result }: TableStatus): Result | undefined {
  return result === '' ? undefined : (JSON.parse(result) as Result);
}

export function tableSettingsOf({ house }: TableStatus): TableSettings {
  return JSON.parse(house) as TableSettings;
}

export function isLive({ matchId, result }: TableStatus): boolean {
  return matchId !== '' && result === '';
}

export function isFree({ id, kicked }: PlayerStatus, status: TableStatus): boolean {
  return id === '' || (kicked && !isLive(status));
}

export function hasFreeSeat(status: TableStatus): boolean {
  return status.players.some((player) => isFree(player, status));
}

export function clockRuns(status: TableStatus): boolean {
  return isLive(status) && status.paused === '';
}
