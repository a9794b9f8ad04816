import type { PlayerStatus } from '../../shared/protocol/state.ts';
import type { Table } from './table.ts';

/** Who is at a table now, and who has asked for its next game. None of this outlives the room. */
export class Attendance {
  private readonly sockets = new Map<number, number>();
  private readonly contributions = new Map<number, string>();

  get anyone(): boolean {
    return [...this.sockets.values()].some((count) => count > 0);
  }

  /** Sockets are counted, so the late close of an old one never marks a player who is back as gone. */
  count(seat: number, change: 1 | -1): void {
    this.sockets.set(seat, (this.sockets.get(seat) ?? 0) + change);
  }

  /** Returns false if the seat has already given a different contribution. */
  contribute(seat: number, contribution: string): boolean {
    if (!this.contributions.has(seat)) this.contributions.set(seat, contribution);
    return this.contributions.get(seat) === contribution;
  }

  everyone({ seats }: Table): boolean {
    return seats.every((seat, index) => seat?.skill !== undefined || this.isConnected(index));
  }

  /** Once everyone is there and ready, hands their contributions over and starts afresh. */
  takeContributions(table: Table): string[] | undefined {
    const given = table.seats.map((seat, index) => (seat?.skill ? '' : this.contributions.get(index)));
    if (!this.everyone(table) || !given.every((contribution) => contribution !== undefined)) return undefined;
    this.contributions.clear();
    return given;
  }

  mark(players: PlayerStatus[]): PlayerStatus[] {
    return players.map((player, seat) => ({
      ...player,
      connected: player.connected || this.isConnected(seat),
      ready: player.ready || this.contributions.has(seat),
    }));
  }

  private isConnected(seat: number): boolean {
    return (this.sockets.get(seat) ?? 0) > 0;
  }
}
