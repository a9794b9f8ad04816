import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Fixture } from '../../shared/protocol/hosting.ts';
import type { Fact } from '../../shared/tournaments/facts.ts';
import type { Pairing, Tournament } from '../../shared/tournaments/tournament.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import type { CallAnswer, TournamentCall } from '../tables/commands.ts';
import type { TableRooms, TableServices } from '../tables/table-service.ts';
import { loadTable } from '../tables/table-store.ts';

/** Other games' moves get their turn in between. */
const TABLES_AT_ONCE = 8;
const LONGEST_STEP_MS = 2000;
/** How long a tournament counts as attended after a person was last at one of its tables. */
const ATTENDED_MS = 10 * 60_000;

/** Brings one tournament's tables into line with its facts. It stores nothing, so a restart winds its timers back. */
export class RoundRunner {
  /** The state that each table is known to have stored. */
  private readonly told = new Map<string, Fixture['state']>();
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

  /** Returns the forfeits that have come due. */
  async advance(tournament: Tournament): Promise<Fact[]> {
    const boards = [...(tournament.rounds.at(-1) ?? []).entries()];
    const forfeits: Fact[] = [];
    const check = async ([board, pairing]: [number, Pairing]): Promise<void> => {
      const { tableId, players } = pairing;
      if (!tableId || isClosed(tournament, pairing)) return;
      const missing = await this.visit(tournament, pairing, tableId);
      // Nobody is late for a game that they may be unable to join.
      const waits = missing.length > 0 && this.services.node.trouble() === undefined;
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

  /** Whether every table of the round has heard how it stands. */
  isUpToDate(tournament: Tournament): boolean {
    return (tournament.rounds.at(-1) ?? []).every(
      (pairing) =>
        !pairing.tableId ||
        isClosed(tournament, pairing) ||
        this.told.get(pairing.tableId) === stateOf(tournament, pairing),
    );
  }

  /** Returns the seats that the next game is waiting for. */
  private async visit(tournament: Tournament, pairing: Pairing, tableId: string): Promise<number[]> {
    const { games, players, decision } = pairing;
    const { store, timing, slots } = this.services;
    const state = stateOf(tournament, pairing);
    if (!this.told.has(tableId))
      this.told.set(tableId, (await loadTable(store.queries, tableId)).house.fixture!.state);

    const idleSince = games.length === 0 ? 0 : (games.at(-1)!.end?.at ?? Infinity);
    const people = players.flatMap((player, seat) => (tournament.entrants[player!].skill ? [] : seat));
    if (people.length > 0 && !decision && idleSince === Infinity) this.attendedAt = performance.now();
    const due =
      state === 'open' &&
      steadyClock.now() >= idleSince + timing.betweenGamesMs &&
      (people.length > 0 || slots.hasRoomForBots(this.attended));
    const upToDate = this.told.get(tableId) === state;
    if (upToDate && !due) return [];
    if (!(await this.rooms.isServed(tableId))) {
      // Nobody is late for a game that the server has no room for.
      if (due && this.rooms.isFull) return [];
      if (upToDate && people.length > 0) return people;
    } else if (due && people.length > 0) this.attendedAt = performance.now();

    const answer = await this.call(tableId, {
      state,
      start: due ? games.length + 1 : undefined,
      resign: decision && Number(decision.outcome === 'first'),
    });
    if (answer && !(decision && answer.live)) this.told.set(tableId, state);
    return answer?.missing ?? [];
  }

  /** Resolves to nothing if the table could not answer, as when its room is closing. The next beat calls again. */
  private async call(tableId: string, call: TournamentCall): Promise<CallAnswer | undefined> {
    const answer = await this.rooms.call(tableId, call).catch((error: unknown) => {
      this.services.log.warn({ err: error, tableId }, "A tournament's table did not answer.");
    });
    return !answer || answer instanceof Refusal ? undefined : answer;
  }

  /** Counts the wait a step at a time, so that an outage or a frozen process adds little to it. */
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
