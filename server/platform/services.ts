import type { Logger } from 'pino';
import type { Budgets } from './budgets.ts';
import type { Metrics } from './metrics.ts';
import type { Store } from './store.ts';

/** The server's timeouts and intervals. Time limits that are part of a game's rules belong to its mode. */
export const TIMING = {
  /** The countdown before play starts or resumes. */
  countdownMs: 3000,
  /** How long a rebuilt match waits for the other players after the first has reconnected. */
  graceMs: 10_000,
  /** How long a rebuilt match waits for any player to reconnect before it is abandoned. */
  abandonMs: 120_000,
  /** How long a solo game's room stays open after its player disconnects. The game is then suspended. */
  suspendMs: 10_000,
  /** How long a player can be disconnected from a rated game before they lose it. */
  forfeitMs: 30_000,
  /** How often a matchmaking queue looks for pairs and widens each player's rating range. */
  queueCycleMs: 1000,
  /** How long two matched players have to confirm. */
  readyMs: 15_000,
  /** How long a rated table then waits for both players to connect. */
  beginMs: 30_000,
  /** How long the host can be disconnected before a connected player becomes the host. */
  hostAwayMs: 60_000,
  /** How long a table with no live match keeps its links after everyone has left. */
  tableWaitMs: 30 * 60_000,
  /** The delay before a live match whose room failed is rebuilt, unless a player rejoins sooner. */
  reopenMs: 5000,
  /** How often a running tournament checks its tables. */
  tournamentPollMs: 1000,
  /** The pause between the games of a tournament series, in which players can read the result. */
  betweenGamesMs: 8000,
  /** How long a client may take to send an HTTP request. */
  requestMs: 15_000,
  /** The interval between clean-ups of the database. */
  sweepMs: 10 * 60_000,
};

/** The dependencies that every feature receives. */
export interface Services {
  store: Store;
  log: Logger;
  metrics: Metrics;
  budgets: Budgets;
  timing: typeof TIMING;
}
