import type { Client } from 'colyseus';
import { z } from 'zod';
import type { Match } from '../../shared/game/match.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { hex256 } from '../../shared/game/seed.ts';
import { type Identity, REPLACED } from '../../shared/protocol/messages.ts';
import { isLive } from '../../shared/protocol/state.ts';
import { Ledger } from '../tables/ledger.ts';
import { Session } from '../tables/session.ts';
import { type TableUpdate, updatesTopic, viewersTopic } from '../tables/updates.ts';
import { type RequestType, TableRoom } from './table-room.ts';

export const MAX_SOCKETS_PER_SEAT = 4;
/** How often an open room renews its table, and so how much longer than its stated wait a table may last. */
export const TOUCH_MS = 5 * 60_000;

const readyFormat = z.strictObject({ game: z.int(), contribution: hex256 });

type Player = Client<{ auth: { playerId: string }; userData: number | undefined }>;

/** Joins players' sockets to their table's session. It knows no mode. */
export class PlayRoom extends TableRoom {
  private session: Session | undefined;

  /** Called by the front desk. */
  admit(player: Identity): number | Promise<number | Refusal> {
    return this.session!.admit(player);
  }

  override onJoin(client: Player): void {
    const seat = this.session!.seatOf(client.auth!.playerId);
    if (seat < 0) return client.leave();
    client.userData = seat;
    this.session!.attend(seat, 1);
    const sockets = this.clients.filter((other) => other.userData === seat);
    if (sockets.length > MAX_SOCKETS_PER_SEAT) this.kickClient(sockets[0].sessionId, REPLACED);
  }

  override onLeave(client: Player): void {
    if (client.userData !== undefined) this.session!.attend(client.userData, -1);
  }

  protected async open(): Promise<void> {
    const { services, tableId } = this.context;
    const { ledger, match } = await Ledger.open(services, tableId);
    this.project(ledger.table.mode);
    const session = new Session(ledger, match, services.timing, {
      show: (update, changed) => this.show(update, changed),
      fail: (error) => this.fail(error),
    });
    this.session = session;
    session.touch(TOUCH_MS);
    this.clock.setInterval(() => session.touch(0), TOUCH_MS);
    await this.presence.subscribe(viewersTopic(tableId), (viewers: number) => session.setViewers(viewers));
  }

  protected async close(): Promise<boolean> {
    await this.session?.close();
    return this.session?.live === true && !this.takenOver;
  }

  protected async answer(
    { userData: seat }: Player,
    type: RequestType,
    payload: unknown,
  ): Promise<Refusal | undefined> {
    if (seat === undefined) return new Refusal('spectator', 'You have no seat at this table.');
    if (type === 'input') return this.session!.input(seat, payload);
    if (type === 'resign') return this.session!.resign(seat);
    const ready = parse(readyFormat, payload);
    return ready instanceof Refusal ? ready : this.session!.ready(seat, ready.game, ready.contribution);
  }

  private show(update: TableUpdate, match: Match | undefined): void {
    if (update.move) this.projection.showClock(update.move);
    if (match) this.projection.showPosition(match.seq, match.view());
    if (update.status) {
      this.projection.showStatus(update.status);
      // A live match's clock runs on with nobody there.
      this.autoDispose = !isLive(update.status);
    }
    this.broadcastPatch();
    this.presence.publish(updatesTopic(this.context.tableId), update);
  }
}
