import { CloseCode } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import { CLOSE_CODES, type Identity } from '../../shared/protocol/messages.ts';
import { isLive, type TableStatus } from '../../shared/protocol/state.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { type Answer, LiveTable, type TableEvent } from '../tables/live-table.ts';
import { listingOf } from '../tables/lobby.ts';
import { isMember } from '../tables/seating.ts';
import { TOUCH_MS } from '../tables/table-service.ts';
import { publicFrom } from '../tables/table.ts';
import { playersTopic, type ToPlayers, type ToWatchers, watchersTopic } from '../tables/updates.ts';
import { dropReservations } from './internals/closing.ts';
import type { JoinOptions } from './places.ts';
import { type RequestType, type RoomClient, TableRoom } from './table-room.ts';

const MAX_SOCKETS_PER_SEAT = 4;

/** Connects a table's players and host to its `LiveTable`. It turns messages into commands, and events into patches. */
export class PlayRoom extends TableRoom {
  /** Changes are patched at once, so this timer only keeps the table from expiring, through `onBeforePatch`. */
  override patchRate = TOUCH_MS;
  liveTable!: LiveTable;
  /** Set while this room stays in the lobby after its players have been sent to a new one. */
  private replaced = false;
  private watchers: string | undefined;

  erase(playerId: string): void {
    this.chat.erase(playerId);
    this.liveTable.erase(playerId);
  }

  resync(): void {
    this.liveTable.refresh();
  }

  override onBeforePatch(): void {
    this.liveTable?.touch(0);
  }

  override onJoin(client: RoomClient, { address }: JoinOptions): void {
    const { id } = client.auth!;
    this.context.inbox.addClient(client);
    this.liveTable.arrive(id, address);
    this.sendChatTo(client);
    const sockets = this.clients.filter((other: RoomClient) => other.auth!.id === id);
    if (sockets.length > MAX_SOCKETS_PER_SEAT) this.kickClient(sockets[0].sessionId, CLOSE_CODES.replaced);
  }

  override onLeave(client: RoomClient, code?: number): void {
    this.liveTable.depart(client.auth!.id, code === CloseCode.ABNORMAL_CLOSURE);
  }

  protected async open(): Promise<void> {
    const { services, tableId, inbox } = this.context;
    const liveTable = (this.liveTable = await LiveTable.open(services, tableId));
    this.project(liveTable.table.mode);
    liveTable.subscribe((event) => this.onEvent(event));
    liveTable.touch(TOUCH_MS);
    inbox.addRoom(this, () => liveTable.canCommandWait());
    await this.presence.subscribe(playersTopic(tableId), (message: ToPlayers) => {
      if ('viewers' in message) liveTable.setViewers(message.viewers);
      // Spectators could coach a player, so their chat reaches the players only between games.
      else if (!liveTable.liveMatch && !liveTable.table.kicked.includes(message.chat.id))
        this.chat.say(message.chat);
    });
  }

  protected async close(): Promise<boolean> {
    // A room that failed to open has no table.
    await this.liveTable?.close();
    const matchLog = this.liveTable?.matchLog;
    return !this.lostTable && (this.replaced || (matchLog?.hasClaim && !matchLog.suspended));
  }

  protected answer(client: RoomClient, type: RequestType, payload: unknown): Answer {
    const player = client.auth!;
    if (type === 'chat') return this.speak(player, payload);
    return this.liveTable.handle(player, { type, payload, arrivedAt: this.context.inbox.arrivedAt });
  }

  private async speak(player: Identity, payload: unknown): Promise<Refusal | undefined> {
    const line = await this.chat.compose(player, payload, this.liveTable.table, false);
    if (line instanceof Refusal) return line;
    this.chat.say(line);
    this.tellWatchers({ chat: line });
    return undefined;
  }

  private onEvent(event: TableEvent): void {
    switch (event.type) {
      case 'update':
        return this.show(event);
      case 'preview':
        this.projection.showClock(event.clock);
        this.projection.showView(event.seq, event.view);
        return void this.serializer.applyPatches();
      case 'failed':
        return this.fail(event.error);
      case 'idle':
        return this.closeForRejoin();
    }
  }

  /** Closes the room with a code that makes its clients rejoin, which gives them the table's current state. */
  private closeForRejoin(): void {
    void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
  }

  private show({ update, view }: Extract<TableEvent, { type: 'update' }>): void {
    const { status, move } = update;
    this.tellWatchers(status ? { ...update, kicked: this.liveTable.table.kicked } : update);
    // A room's schema cannot change, so a new mode needs a new room. The reply to the host is sent first.
    if (status && status.mode !== (this.projection.state.mode ?? status.mode)) {
      return void setImmediate(() => this.replace());
    }
    if (move) this.projection.showClock(move);
    if (view || status?.matchId === '') this.projection.showView(view?.seq ?? 0, view?.view);
    if (status) this.showStatus(status);
    this.serializer.applyPatches();
  }

  private showStatus(status: TableStatus): void {
    const { table, attendance, timers } = this.liveTable;
    this.projection.showStatus(status);
    const listing = listingOf(table, status.viewers);
    if (listing || this.metadata) void this.setMetadata(listing);
    // An empty room stays open during a live match, whose clock keeps running. Under a spectator delay, a listed room
    // also stays open until the delay has passed, so that the lobby does not reveal early that the players left.
    const lingers = !!listing && !!table.timeline;
    this.autoDispose = !isLive(status) && !lingers;
    const idle = lingers && !isLive(status) && !attendance.anyone;
    const now = steadyClock.now();
    timers.track('linger', idle, publicFrom(table, now) - now, () => this.closeForRejoin());

    // Clients who no longer belong to the table are disconnected, after the reply to any request that removed them.
    if (this.outsiders().length > 0) setImmediate(() => this.disconnectOutsiders());
  }

  /**
   * Moves the players to a new room. Under a spectator delay this room stays in the lobby for a while, because a gap in
   * the listing would reveal the change early.
   */
  private replace(): void {
    if (!this.metadata || !this.liveTable.table.timeline) return this.closeForRejoin();
    if (this.replaced) return;
    this.replaced = true;
    dropReservations(this);
    void this.retire();
    for (const { sessionId } of [...this.clients]) this.kickClient(sessionId, CloseCode.MAY_TRY_RECONNECT);
    setTimeout(() => this.closeForRejoin(), 2 * this.context.services.timing.reopenMs).unref();
  }

  private outsiders(): RoomClient[] {
    return (this.clients as RoomClient[]).filter(({ auth }) => !isMember(this.liveTable.table, auth!.id));
  }

  private disconnectOutsiders(): void {
    for (const { sessionId, auth } of this.outsiders()) {
      const kicked = this.liveTable.table.kicked.includes(auth!.id);
      this.kickClient(sessionId, kicked ? CLOSE_CODES.kicked : CLOSE_CODES.left);
    }
  }

  private tellWatchers(message: ToWatchers): void {
    this.presence.publish((this.watchers ??= watchersTopic(this.context.tableId)), message);
  }
}
