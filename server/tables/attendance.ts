import type { PlayerStatus } from '../../shared/protocol/state.ts';
import type { Address } from '../platform/budgets.ts';
import { Counts } from '../platform/counts.ts';
import { occupied, people, type Seat, type Table } from './table.ts';

/** Who is at a table now, and who has asked for its next game. None of this outlives the room. */
export class Attendance {
  private readonly sockets = new Counts();
  /** Those whose last socket broke, and was not closed by them. */
  private readonly cutOff = new Set<string>();
  /** Where each player who is here last came from. */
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

  /** Sockets are counted, so the late close of an old one never marks a player who is back as gone. */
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

  /** The addresses of those of these players who are here. */
  addressesOf(players: { id: string }[]): Address[] {
    return players.map(({ id }) => this.addresses.get(id)).filter((address) => address !== undefined);
  }

  /** Returns false if the player has already given a different contribution. */
  contribute(playerId: string, contribution: string): boolean {
    return this.contributions.getOrInsert(playerId, contribution) === contribution;
  }

  /** All of them, or all but those of the players in `keep`. */
  forgetContributions(keep: Seat[] = []): void {
    for (const playerId of this.contributions.keys())
      if (!keep.some(({ id }) => id === playerId)) this.contributions.delete(playerId);
  }

  /** The people with a seat who are not here, apart from any who were kicked. */
  absent(table: Table): Seat[] {
    return people(table).filter(({ id }) => !this.has(id) && !table.kicked.includes(id));
  }

  /** Whether two or more people play, and every one of their lines has broken. That is seldom their own doing. */
  isAllCutOff(table: Table): boolean {
    const seated = people(table);
    return seated.length > 1 && seated.every(({ id }) => !this.has(id) && this.cutOff.has(id));
  }

  /** In seat order, once everyone who is seated is here and ready. */
  contributionsAt(table: Table): string[] | undefined {
    const given = occupied(table).map(({ id, skill }) =>
      skill ? '' : this.has(id) ? this.contributions.get(id) : undefined,
    );
    return given.every((contribution) => contribution !== undefined) ? given : undefined;
  }

  mark(players: PlayerStatus[]): PlayerStatus[] {
    return players.map((player) => ({
      ...player,
      connected: player.connected || this.has(player.id),
      ready: player.ready || this.contributions.has(player.id),
    }));
  }
}
