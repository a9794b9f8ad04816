import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Fixture } from '../../shared/protocol/hosting.ts';
import type { Fact } from '../../shared/tournaments/facts.ts';
import type { Pairing, Tournament } from '../../shared/tournaments/tournament.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { CallAnswer, TournamentCall } from '../tables/commands.ts';
import type { TableRooms, TableServices } from '../tables/table-service.ts';
import { loadTable } from '../tables/table-store.ts';

/** Tables are checked in batches of this size, so that the event loop can handle other games' moves in between. */
const TABLES_AT_ONCE = 8;
const LONGEST_STEP_MS = 2000;
/** How long a tournament counts as `attended` after a human player was last at one of its tables. */
const ATTENDED_MS = 10 * 60_000;

/** Starts, pauses and ends the games of one tournament's current round. A restart resets its no-show timers. */
export class RoundRunner {
  /** The state that each table is known to have stored. */
  private readonly tableStates = new Map<string, Fixture['state']>();
  /** How long each table had waited for a player when it was last visited. */
  private readonly waiting = new Map<string, { at: number; ms: number }>();
  private attendedAt = -Infinity;
  private readonly services: TableServices;
  private readonly rooms: TableRooms;

  constructor(services: TableServices, rooms: TableRooms) {
    this.services = services;
    this.rooms = rooms;
  }

  get attended(): boolean {
    return performance.now() < this.attendedAt + ATTENDED_MS;
  }

  /** Updates each table of the round, and returns the forfeits of players whose time to arrive has run out. */
  async advance(tournament: Tournament): Promise<Fact[]> {
    const boards = [...(tournament.rounds.at(-1) ?? []).entries()];
    const forfeits: Fact[] = [];
    const check = async ([board, pairing]: [number, Pairing]): Promise<void> => {
      const { tableId, players } = pairing;
      if (!tableId || isClosed(tournament, pairing)) return;
      const missing = await this.visit(tournament, pairing, tableId);
      // The no-show timer does not run while the cluster is degraded, because players may be unable to join.
      const waits = missing.length > 0 && this.services.node.outage() === undefined;
      if (this.isOverdue(tableId, waits, tournament.settings.noShowSeconds))
        forfeits.push({
          type: 'forfeited',
          board,
          losers: missing.map((seat) => players[seat]!),
          by: 'no_show',
        });
    };
    while (boards.length > 0)
      await Promise.all([...boards.splice(0, TABLES_AT_ONCE).map(check), setImmediate()]);
    return forfeits;
  }

  /** Whether every table of the round has stored the state that the tournament expects of it. */
  isUpToDate(tournament: Tournament): boolean {
    return (tournament.rounds.at(-1) ?? []).every(
      (pairing) =>
        !pairing.tableId ||
        isClosed(tournament, pairing) ||
        this.tableStates.get(pairing.tableId) === stateOf(tournament, pairing),
    );
  }

  /** Sends the table its state and starts its next game if one is due. Returns the seats that the game waits for. */
  private async visit(tournament: Tournament, pairing: Pairing, tableId: string): Promise<number[]> {
    const { games, players, decision } = pairing;
    const { store, timing, slots } = this.services;
    const state = stateOf(tournament, pairing);
    if (!this.tableStates.has(tableId))
      this.tableStates.set(tableId, (await loadTable(store.queries, tableId)).house.fixture!.state);

    const idleSince = games.length === 0 ? 0 : (games.at(-1)!.end?.at ?? Infinity);
    const people = players.flatMap((player, seat) => (tournament.entrants[player!].skill ? [] : seat));
    if (people.length > 0 && !decision && idleSince === Infinity) this.attendedAt = performance.now();
    const due =
      state === 'open' &&
      steadyClock.now() >= idleSince + timing.betweenGamesMs &&
      (people.length > 0 || slots.hasRoomForBots(this.attended));
    const upToDate = this.tableStates.get(tableId) === state;
    if (upToDate && !due) return [];
    if (!(await this.rooms.isServed(tableId))) {
      // A player is not counted as missing while the server is too full to open the table's room.
      if (due && this.rooms.isFull) return [];
      if (upToDate && people.length > 0) return people;
    } else if (due && people.length > 0) this.attendedAt = performance.now();

    const answer = await this.call(tableId, {
      state,
      start: due ? games.length + 1 : undefined,
      resign: decision && Number(decision.outcome === 'first'),
    });
    if (answer && !(decision && answer.live)) this.tableStates.set(tableId, state);
    return answer?.missing ?? [];
  }

  /** Resolves to undefined if the table cannot answer, as when its room is closing. The next tick retries. */
  private async call(tableId: string, call: TournamentCall): Promise<CallAnswer | undefined> {
    const answer = await this.rooms.call(tableId, call).catch((error: unknown) => {
      this.services.log.warn({ err: error, tableId }, "A tournament's table did not answer.");
    });
    return !answer || answer instanceof Refusal ? undefined : answer;
  }

  /** Adds at most `LONGEST_STEP_MS` to the wait per call, so an outage or a frozen process barely counts against it. */
  private isOverdue(tableId: string, waits: boolean, seconds: number): boolean {
    const at = performance.now();
    const last = this.waiting.get(tableId) ?? { at, ms: 0 };
    const ms = last.ms + Math.min(at - last.at, LONGEST_STEP_MS);
    if (waits) this.waiting.set(tableId, { at, ms });
    else this.waiting.delete(tableId);
    return waits && ms >= 1000 * seconds;
  }
}

function stateOf({ paused }: Tournament, { decision }: Pairing): Fixture['state'] {
  return decision ? 'over' : paused ? 'paused' : 'open';
}

function isClosed({ ended }: Tournament, { decision }: Pairing): boolean {
  return ended && !decision;
}
