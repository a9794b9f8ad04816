import type { Logger } from 'pino';
import type { Budgets } from './budgets.ts';
import type { Metrics } from './metrics.ts';
import type { Store } from './store.ts';

/** The waits that belong to rooms and not to any mode's rules. */
export const TIMING = {
  /** Before play starts or resumes. */
  countdownMs: 3000,
  /** How long a rebuilt match waits for the other players once one is back. */
  graceMs: 10_000,
  /** How long a rebuilt match waits for anyone at all. */
  abandonMs: 120_000,
  /** How long a solo game keeps its room after its player has gone. It then waits in the store. */
  suspendMs: 10_000,
  /** How long a player can be away from a rated game before they lose it. */
  desertMs: 30_000,
  /** How often a queue looks for pairs, and widens each window. */
  queueCycleMs: 1000,
  /** How long a pair has to confirm. */
  readyMs: 15_000,
  /** How long a rated table then waits for both to arrive. */
  beginMs: 30_000,
  /** How long the host can be away before someone who is there takes over. */
  hostAwayMs: 60_000,
  /** How long a table with no live match keeps its links after everyone has left. */
  tableWaitMs: 30 * 60_000,
  /** Before a live match whose room failed is rebuilt, unless a player asks sooner. */
  reopenMs: 5000,
  /** How often a running tournament looks at its tables. */
  tournamentBeatMs: 1000,
  /** Time to read a result, before the next game of a tournament's series. */
  betweenGamesMs: 8000,
  /** How long a request may take to arrive. */
  requestMs: 15_000,
  /** Between clean-ups of the store. */
  sweepMs: 10 * 60_000,
};

/** What every feature is given. */
export interface Services {
  store: Store;
  log: Logger;
  metrics: Metrics;
  budgets: Budgets;
  timing: typeof TIMING;
}
