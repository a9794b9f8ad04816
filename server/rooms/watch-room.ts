import { CloseCode } from 'colyseus';
import pLimit from 'p-limit';
import { MatchClock } from '../../shared/game/clock.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { DELETED_NAME } from '../../shared/protocol/players.ts';
import { clockRuns, tableSettingsOf } from '../../shared/protocol/state.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { DelayLine } from '../tables/delay-line.ts';
import { loadHistory } from '../tables/history.ts';
import { loadMatch, type StoredMatch } from '../tables/match-store.ts';
import { restoreMatch } from '../tables/restore.ts';
import { loadTable } from '../tables/table-store.ts';
import type { Table } from '../tables/table.ts';
import {
  playersTopic,
  type TableUpdate,
  type ToPlayers,
  type ToWatchers,
  watchersTopic,
} from '../tables/updates.ts';
import { type JoinOptions, Places } from './places.ts';
import { type RequestType, type RoomClient, TableRoom } from './table-room.ts';

const MAX_SPECTATORS = 2000;
const COUNT_MS = 500;

/** Serves a table's spectators. It plays the committed moves on its own copy of the match, after the table's delay. */
export class WatchRoom extends TableRoom {
  /** Moves are patched at once, so this timer is needed only to send the spectator count. */
  override patchRate = 1000;
  readonly places = new Places(MAX_SPECTATORS, 'spectators');
  private readonly queue = pLimit(1);
  private closed = false;
  private readonly delayed = new DelayLine<ToWatchers>(
    (item) => void this.queue(() => this.present(item).catch((error: unknown) => this.fail(error))),
  );
  private readonly matchClock = new MatchClock(() => performance.now());
  private following: { matchId: string; match: Match | undefined } = { matchId: '', match: undefined };
  /** The table's current settings and kicked players. A mute, a kick or a longer delay must apply without delay. */
  private current!: Pick<Table, 'house' | 'kicked'>;
  /** The ids of deleted accounts, whose names and chat lines may still be in the delayed updates. */
  private readonly erased = new Set<string>();
  /** The spectator count that the play room last reported. It is sent again if wrong, as after that room is rebuilt. */
  private reportedViewers = 0;
  /** Updates that arrive while the history is loading. They are queued after the history. */
  private early: ToWatchers[] | undefined = [];

  /** Closes the room. Its spectators reconnect to a new one, which reloads the history. */
  resync(): void {
    void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
  }

  erase(playerId: string): void {
    this.erased.add(playerId);
    this.chat.erase(playerId);
    this.hideErasedNames();
  }

  override onLeave(client: RoomClient): void {
    this.places.free(client);
  }

  override onJoin(client: RoomClient, { address }: JoinOptions): void {
    if (!this.places.take(client, address)) return client.leave(CloseCode.MAY_TRY_RECONNECT);
    // The new spectator gets this clock reading in the full state. The others do not need an immediate patch.
    this.projection.showClock(this.matchClock.read());
    this.sendChatTo(client);
  }

  protected async open(): Promise<void> {
    const { tableId, services } = this.context;
    await this.presence.subscribe(watchersTopic(tableId), (item: ToWatchers) => this.receive(item));
    const table = await loadTable(services.store.queries, tableId);
    const read = new Map<string, StoredMatch>();
    const [first, ...coming] = await loadHistory(
      services.store.queries,
      table,
      services.timing.countdownMs,
      read,
    );
    this.current = table;
    this.project(first.item.status!.mode);
    await this.follow(first.item, read.get(first.item.status!.matchId));
    for (const scheduled of coming) this.delayed.add(scheduled);
    const early = this.early!;
    this.early = undefined;
    for (const item of early) this.receive(item);

    // The play room replies to a viewer count with its status, which has details that the stored history lacks.
    this.projection.state.viewers = 1;
    this.tellPlayers({ viewers: 1 });
    this.clock.setInterval(() => this.count(this.clients.length), COUNT_MS);
  }

  protected async close(): Promise<boolean> {
    this.tellPlayers({ viewers: 0 });
    this.delayed.stop();
    this.closed = true;
    await this.queue(() => undefined);
    return false;
  }

  protected async answer(
    client: RoomClient,
    type: RequestType,
    payload: unknown,
  ): Promise<Refusal | undefined> {
    if (type !== 'chat') return new Refusal('spectator', 'Spectators cannot play.');
    // Colyseus sets `auth` to true for a client that came with no identity.
    const speaker = client.auth?.id ? client.auth : undefined;
    const line = await this.chat.compose(speaker, payload, this.current, true);
    if (line instanceof Refusal) return line;
    this.chat.say(line);
    this.tellPlayers({ chat: line });
    return undefined;
  }

  private count(viewers: number): void {
    this.projection.state.viewers = viewers;
    if (viewers !== this.reportedViewers) this.tellPlayers({ viewers });
  }

  private tellPlayers(message: ToPlayers): void {
    this.presence.publish(playersTopic(this.context.tableId), message);
  }

  private receive(item: ToWatchers): void {
    if (this.early) return void this.early.push(item);
    if ('seq' in item && item.status) {
      this.current = { house: tableSettingsOf(item.status), kicked: item.kicked ?? [] };
      this.reportedViewers = item.status.viewers;
    }
    if (!this.closed)
      this.delayed.add({ due: steadyClock.now() + 1000 * this.current.house.delaySeconds, item });
  }

  private async present(item: ToWatchers): Promise<void> {
    if (this.closed) return;
    if ('chat' in item) {
      if (!this.erased.has(item.chat.id)) this.chat.say(item.chat);
    }
    // A room's schema cannot change, so the spectators move to a new room when the mode changes.
    else if (item.status && item.status.mode !== this.projection.state.mode)
      void this.disconnect(CloseCode.MAY_TRY_RECONNECT);
    else await this.follow(item);
  }

  private async follow({ seq, status, move }: TableUpdate, stored?: StoredMatch): Promise<void> {
    const { state } = this.projection;
    const matchId = move?.matchId ?? status!.matchId;
    const { match } = this.following;
    if (matchId !== this.following.matchId) await this.load(matchId, seq, stored);
    // An update that arrived while the history was loading may be older than the history, and is then skipped.
    else if (match && seq < match.seq) return;
    else if (match && seq > match.seq) {
      const followed = seq === match.seq + 1 && move !== undefined && match.apply(move.entry) === undefined;
      if (followed) this.projection.showView(seq, match.view());
      else await this.load(matchId, seq);
    }
    if (move) this.projection.showClock(move);
    if (status) {
      this.projection.showStatus({ ...status, viewers: state.viewers ?? 0 });
      this.hideErasedNames();
    }
    this.matchClock.follow(state, clockRuns(state));
    this.broadcastPatch();
  }

  private hideErasedNames(): void {
    const { state } = this.projection;
    for (const player of state.players) if (this.erased.has(player.id)) player.name = DELETED_NAME;
    const house = tableSettingsOf(state);
    if (house.host && this.erased.has(house.host.id))
      state.house = JSON.stringify({ ...house, host: { ...house.host, name: DELETED_NAME } });
  }

  private async load(matchId: string, seq: number, stored?: StoredMatch): Promise<void> {
    const restored =
      matchId === ''
        ? undefined
        : await restoreMatch(stored ?? (await loadMatch(this.context.services.store.queries, matchId)), seq);
    const match = restored instanceof Refusal ? undefined : restored;
    this.following = { matchId, match };
    this.projection.showView(match?.seq ?? 0, match?.view());
  }
}
