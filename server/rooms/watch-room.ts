import { MatchClock } from '../../shared/game/clock.ts';
import type { Match } from '../../shared/game/match.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import { clockRuns } from '../../shared/protocol/state.ts';
import { restoreMatch } from '../matches/restore.ts';
import { TaskQueue } from '../queue.ts';
import { loadMatch } from '../store/matches.ts';
import { loadTable } from '../store/tables.ts';
import { restingStatus } from '../tables/table.ts';
import { type TableUpdate, updatesTopic, viewersTopic } from '../tables/updates.ts';
import { TableRoom } from './table-room.ts';

export const MAX_SPECTATORS = 2000;
const COUNT_MS = 500;

/** Follows a table's committed log with a match of its own, and so keeps a crowd away from the players' room. */
export class WatchRoom extends TableRoom {
  private readonly queue = new TaskQueue((error) => this.fail(error));
  private readonly matchClock = new MatchClock(() => performance.now());
  private following: { matchId: string; match: Match | undefined } = { matchId: '', match: undefined };

  override onJoin(): void {
    // Reaches this spectator in the full state. The others need no patch for it.
    this.projection.showClock(this.matchClock.read());
  }

  protected async open(): Promise<void> {
    const { tableId } = this.context;
    const subscribed = this.presence.subscribe(updatesTopic(tableId), (update: TableUpdate) => {
      this.queue.add(() => this.follow(update));
    });
    const opened = await this.queue.run(async () => {
      await subscribed;
      const table = await loadTable(this.context.services.store.queries, tableId);
      this.project(table.mode);
      const result = await this.load(table.matchId);
      await this.follow({ status: restingStatus(table, result, this.following.match?.time ?? 0) });
      return true;
    }, false);
    if (!opened) throw new Error('The table could not be read.');

    // The play room answers with who is there and how its clock stands, before the first spectator joins.
    this.presence.publish(viewersTopic(tableId), 1);
    this.clock.setInterval(() => {
      if (this.clients.length !== this.projection.state.viewers)
        this.presence.publish(viewersTopic(tableId), this.clients.length);
    }, COUNT_MS);
  }

  protected async close(): Promise<boolean> {
    this.presence.publish(viewersTopic(this.context.tableId), 0);
    await this.queue.close();
    return false;
  }

  protected answer(): Promise<Refusal> {
    return Promise.resolve(new Refusal('spectator', 'Spectators cannot play.'));
  }

  private async follow({ status, move }: TableUpdate): Promise<void> {
    const matchId = move?.matchId ?? status!.matchId;
    if (matchId !== this.following.matchId) await this.load(matchId);

    const { match } = this.following;
    if (move && match && move.seq > match.seq) {
      const followed = move.seq === match.seq + 1 && match.apply(move.entry) === undefined;
      if (followed) this.projection.showPosition(match.seq, match.view());
      else await this.load(matchId);
    }
    if (move) this.projection.showClock(move);
    if (status) this.projection.showStatus(status);
    this.matchClock.follow(this.projection.state, clockRuns(this.projection.state));
    this.broadcastPatch();
  }

  private async load(matchId: string): Promise<Result | undefined> {
    if (matchId === '') return undefined;
    const stored = await loadMatch(this.context.services.store.queries, matchId);
    const restored = restoreMatch(stored);
    const match = restored instanceof Refusal ? undefined : restored;
    this.following = { matchId, match };
    this.projection.showPosition(match?.seq ?? 0, match?.view());
    return stored?.result;
  }
}
