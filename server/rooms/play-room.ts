import { CloseCode } from 'colyseus';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { hex256 } from '../../shared/game/seed.ts';
import { hostActionSchema } from '../../shared/protocol/hosting.ts';
import { CLOSE_CODES, type Identity } from '../../shared/protocol/messages.ts';
import { isLive, type TableStatus } from '../../shared/protocol/state.ts';
import { steadyClock } from '../steady-clock.ts';
import { answerCall, type Call, type CallAnswer } from '../tables/fixture.ts';
import { MatchLog } from '../tables/ledger.ts';
import { isMember } from '../tables/seating.ts';
import { type MatchView, Session } from '../tables/session.ts';
import { Steward } from '../tables/steward.ts';
import { publicFrom } from '../tables/table.ts';
import {
  playersTopic,
  type TableUpdate,
  type ToPlayers,
  type ToWatchers,
  watchersTopic,
} from '../tables/updates.ts';
import { type Answer, dropReservations, gatherMessages } from './guards.ts';
import { listingOf } from './lobby.ts';
import type { JoinOptions } from './places.ts';
import { type RequestType, type RoomClient, TableRoom } from './table-room.ts';

const MAX_SOCKETS_PER_SEAT = 4;
/** How often an open room renews its table, and so how much longer than its stated wait a table may last. */
export const TOUCH_MS = 5 * 60_000;

const readySchema = z.strictObject({ game: z.int(), contribution: hex256 });

/** Joins the sockets of a table's players, and of its host, to its session. It knows no mode. */
export class PlayRoom extends TableRoom {
  /** Changes are patched at once, so this beat only renews the table. */
  override patchRate = TOUCH_MS;
  private matchLog!: MatchLog;
  private session: Session | undefined;
  private steward!: Steward;
  /** Whether another room must follow this one. Unless it is set, one must if a match is live. */
  private successor: boolean | undefined;
  private watchers: string | undefined;

  /** Called by the front desk. */
  admit(player: Identity): Promise<Refusal | undefined> {
    return this.steward.admit(player);
  }

  erase(playerId: string): void {
    this.chat.erase(playerId);
    this.steward.erase(playerId);
  }

  /** Called by whoever runs the event that the table is a fixture of. */
  answerCall(call: Call): Promise<CallAnswer | undefined> {
    return answerCall(this.session!, call);
  }

  resync(): void {
    this.session!.refresh();
  }

  override onBeforePatch(): void {
    this.session?.touch(0);
  }

  override onJoin(client: RoomClient, { address }: JoinOptions): void {
    const { id } = client.auth!;
    this.context.inbox.follow(client);
    this.steward.arrive(id, address);
    this.chat.greet(client);
    const sockets = this.clients.filter((other: RoomClient) => other.auth!.id === id);
    if (sockets.length > MAX_SOCKETS_PER_SEAT) this.kickClient(sockets[0].sessionId, CLOSE_CODES.replaced);
  }

  override onLeave(client: RoomClient, code?: number): void {
    this.steward.depart(client.auth!.id, code === CloseCode.ABNORMAL_CLOSURE);
  }

  protected async open(): Promise<void> {
    const { services, tableId, takeovers, inbox } = this.context;
    const { matchLog, match } = await MatchLog.open(services, await takeovers.take(tableId));
    this.matchLog = matchLog;
    this.project(matchLog.table.mode);
    const session = new Session(matchLog, match, services, {
      show: (update, changed) => this.show(update, changed),
      preview: (seq, view, clock) => {
        this.projection.showClock(clock);
        this.projection.showView(seq, view);
        this.patch();
      },
      fail: (error) => this.fail(error),
      suspend: () => {
        this.successor = false;
        void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
      },
    });
    this.session = session;
    this.steward = new Steward(session);
    session.touch(TOUCH_MS);
    // Nobody may ever join a room that stays open for the lobby, so its wait starts here.
    if (matchLog.table.timeline) session.refresh();
    gatherMessages(this, inbox, () => session.canInputWait());

    await this.presence.subscribe(playersTopic(tableId), (message: ToPlayers) => {
      if ('viewers' in message) session.setViewers(message.viewers);
      // Spectators could coach a player, so they are heard only between games.
      else if (!session.live && !session.table.kicked.includes(message.chat.id)) this.chat.say(message.chat);
    });
    const { beginBy, game } = matchLog.table;
    if (beginBy && game === 0) {
      // Whoever is waiting joins again, and the front desk tells them what happened.
      const lapse = (): unknown =>
        session.table.game === 0 && void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
      session.patience.track('begin', true, beginBy - steadyClock.now(), lapse);
    }
  }

  protected async close(): Promise<boolean> {
    await this.session?.close();
    return !this.takenOver && (this.successor ?? this.session?.live === true);
  }

  protected answer(client: RoomClient, type: RequestType, payload: unknown): Answer {
    const player = client.auth!;
    switch (type) {
      case 'input': {
        const answer = this.steward.input(player, payload);
        const { services, inbox } = this.context;
        return this.session!.takesInputAtOnce ? answer : services.metrics.timeMove(answer, inbox.arrivedAt);
      }
      case 'resign':
        return this.steward.resign(player);
      case 'leave':
        return this.steward.leave(player);
      case 'ready': {
        const ready = parse(readySchema, payload);
        return ready instanceof Refusal ? ready : this.steward.ready(player, ready.game, ready.contribution);
      }
      case 'host': {
        const order = parse(hostActionSchema, payload);
        return order instanceof Refusal ? order : this.steward.host(player, order);
      }
      case 'chat':
        return this.speak(player, payload);
    }
  }

  private async speak(player: Identity, payload: unknown): Promise<Refusal | undefined> {
    const line = await this.chat.compose(player, payload, this.matchLog.table, false);
    if (line instanceof Refusal) return line;
    this.chat.say(line);
    this.tellWatchers({ chat: line });
    return undefined;
  }

  private show(update: TableUpdate, position: MatchView | undefined): void {
    const { status, move } = update;
    this.tellWatchers(status ? { ...update, kicked: this.matchLog.table.kicked } : update);
    // A room has one schema for life, so a new mode gets a new room. The reply to the host goes first.
    if (status && status.mode !== (this.projection.state.mode ?? status.mode)) {
      return void setImmediate(() => this.giveWay());
    }
    if (move) this.projection.showClock(move);
    if (position || status?.matchId === '') this.projection.showView(position?.seq ?? 0, position?.view);
    if (status) this.showStatus(status);
    this.patch();
  }

  private showStatus(status: TableStatus): void {
    const { table } = this.matchLog;
    this.projection.showStatus(status);
    const listing = listingOf(table, status.viewers);
    if (listing || this.metadata) void this.setMetadata(listing);
    // A live match's clock runs on with nobody there. Under a delay, the lobby must not show a room emptying early.
    const lingers = !!listing && !!table.timeline;
    this.autoDispose = !isLive(status) && !lingers;
    const idle = lingers && !isLive(status) && !this.session?.attendance.anyone;
    const now = steadyClock.now();
    this.session?.patience.track(
      'linger',
      idle,
      publicFrom(table, now) - now,
      () => void this.disconnect(CloseCode.MAY_TRY_RECONNECT),
    );

    // The reply to a request that ended its sender's place here goes first.
    if (this.outsiders().length > 0) setImmediate(() => this.showOutsidersOut());
  }

  /** Sends the players to a new room. Under a delay this one stays in the lobby meanwhile, or a gap would be news. */
  private giveWay(): void {
    const leave = (): void => void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
    if (!this.metadata || !this.matchLog.table.timeline) return leave();
    if (this.successor) return;
    this.successor = true;
    dropReservations(this);
    void this.retire();
    for (const { sessionId } of [...this.clients]) this.kickClient(sessionId, CloseCode.MAY_TRY_RECONNECT);
    setTimeout(leave, 2 * this.context.services.timing.reopenMs).unref();
  }

  private outsiders(): RoomClient[] {
    return (this.clients as RoomClient[]).filter(({ auth }) => !isMember(this.matchLog.table, auth!.id));
  }

  private showOutsidersOut(): void {
    for (const { sessionId, auth } of this.outsiders()) {
      const kicked = this.matchLog.table.kicked.includes(auth!.id);
      this.kickClient(sessionId, kicked ? CLOSE_CODES.kicked : CLOSE_CODES.left);
    }
  }

  private tellWatchers(message: ToWatchers): void {
    this.presence.publish((this.watchers ??= watchersTopic(this.context.tableId)), message);
  }
}
