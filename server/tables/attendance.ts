import type { PlayerStatus } from '../../shared/protocol/state.ts';
import type { Address } from '../platform/budgets.ts';
import { Counts } from '../platform/counts.ts';
import { occupied, people, type Seat, type Table } from './table.ts';

/** Tracks which players are connected to a table, and which are ready for its next game. None of this is stored. */
export class Attendance {
  private readonly sockets = new Counts();
  /** The players whose last connection was lost, as opposed to closed by the player. */
  private readonly cutOff = new Set<string>();
  /** The latest network address of each connected player. */
  private readonly addresses = new Map<string, Address>();
  private readonly contributions = new Map<string, string>();

  get anyone(): boolean {
    return !this.sockets.empty;
  }

  has(playerId: string): boolean {
    return this.sockets.of(playerId) > 0;
  }

  isReady(playerId: string): boolean {
    return this.has(playerId) && this.contributions.has(playerId);
  }

  /** Sockets are counted, so that an old socket closing late cannot mark a reconnected player as disconnected. */
  arrive(playerId: string, address: Address): void {
    this.cutOff.delete(playerId);
    this.sockets.add(playerId, 1);
    this.addresses.set(playerId, address);
  }

  depart(playerId: string, broke: boolean): void {
    this.cutOff[broke ? 'add' : 'delete'](playerId);
    this.sockets.add(playerId, -1);
    if (!this.has(playerId)) this.addresses.delete(playerId);
  }

  addressOf(playerId: string): Address {
    return this.addresses.get(playerId) ?? null;
  }

  /** The addresses of the given players, omitting any who are disconnected. */
  addressesOf(players: { id: string }[]): Address[] {
    return players.map(({ id }) => this.addresses.get(id)).filter((address) => address !== undefined);
  }

  /** Returns false if the player has already given a different contribution. */
  contribute(playerId: string, contribution: string): boolean {
    return this.contributions.getOrInsert(playerId, contribution) === contribution;
  }

  /** Discards the seed contributions of all players except those in `keep`. */
  forgetContributions(keep: Seat[] = []): void {
    for (const playerId of this.contributions.keys())
      if (!keep.some(({ id }) => id === playerId)) this.contributions.delete(playerId);
  }

  /** The seated people who are disconnected, apart from any who were kicked. */
  absent(table: Table): Seat[] {
    return people(table).filter(({ id }) => !this.has(id) && !table.kicked.includes(id));
  }

  /** Whether two or more people are seated and all have lost their connections, which suggests a network fault. */
  haveAllLostConnection(table: Table): boolean {
    const seated = people(table);
    return seated.length > 1 && seated.every(({ id }) => !this.has(id) && this.cutOff.has(id));
  }

  /** The seed contributions in seat order, or undefined unless every seated player is connected and ready. */
  contributionsAt(table: Table): string[] | undefined {
    const given = occupied(table).map(({ id, skill }) =>
      skill ? '' : this.has(id) ? this.contributions.get(id) : undefined,
    );
    return given.every((contribution) => contribution !== undefined) ? given : undefined;
  }

  /** Adds who is connected and who is ready to the players' stored statuses. */
  mark(players: PlayerStatus[]): PlayerStatus[] {
    return players.map((player) => ({
      ...player,
      connected: player.connected || this.has(player.id),
      ready: player.ready || this.contributions.has(player.id),
    }));
  }
}
