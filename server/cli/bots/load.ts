import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Tempo } from '../../../shared/bots/player.ts';
import type { Mode } from '../../../shared/game/mode.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { isTemporary } from '../../../shared/protocol/api.ts';
import type { Platform } from '../../../shared/protocol/connection.ts';
import { isLive } from '../../../shared/protocol/state.ts';
import { TableClient, type TableClientOptions } from '../../../shared/protocol/table-client.ts';
import type { FairnessCheck } from '../../../shared/replay/fairness-check.ts';
import { OnlineBot } from './online-bot.ts';
import { type LoadReport, Tally } from './tally.ts';

const RETRY_MS = 500;
/** How long the last matches have to be resigned and verified. It must be longer than a server restart. */
const WIND_DOWN_MS = 30_000;
/** The interval between opening tables, so that they start gradually, as real players' tables would. */
const STAGGER_MS = 10;

export interface LoadPlan {
  platform: () => Platform;
  mode: Mode;
  options: Record<string, unknown>;
  matches: number;
  spectators: number;
  thinkMs: number;
}

export function loadTempo(thinkMs: number): Tempo {
  return { waitsForAnimation: false, thinkMs: [thinkMs >> 1, Math.floor(1.5 * thinkMs)] };
}

/** Keeps bot matches running, and checks what every client was shown against each match's replay. */
export class Load {
  private readonly tally = new Tally();
  private readonly tables = new Set<EventEmitter>();
  private phase: 'running' | 'winding down' | 'over' = 'running';
  private readonly done: Promise<unknown>;
  private readonly plan: LoadPlan;

  constructor(plan: LoadPlan) {
    this.plan = plan;
    this.done = Promise.all(
      Array.from({ length: plan.matches }, (_, index) => this.keepTableGoing(index * STAGGER_MS)),
    );
  }

  report(): LoadReport {
    return this.tally.report();
  }

  async stop(): Promise<LoadReport> {
    this.enter('winding down');
    const timer = setTimeout(() => this.enter('over'), WIND_DOWN_MS);
    await this.done;
    clearTimeout(timer);
    return this.report();
  }

  private enter(phase: Load['phase']): void {
    this.phase = phase;
    for (const table of this.tables) table.emit('change');
  }

  private async keepTableGoing(startAfterMs: number): Promise<void> {
    await delay(startAfterMs);
    const { mode, options, platform } = this.plan;
    const players = Array.from({ length: mode.seats.min }, platform);
    for (const { api } of players)
      api.token = (await this.retrying(() => api.createGuest({ bot: true })))?.token;
    const links = await this.retrying(() =>
      players[0].api.createTable({ mode: mode.id, options, listed: true }),
    );
    if (!links) return;

    const events = new EventEmitter();
    const fairnessChecks = new Map<string, FairnessCheck>();
    const shared: Omit<TableClientOptions, 'commitments'> = {
      onChange: () => events.emit('change'),
      fairnessCheckFor: ({ matchId }, create) => fairnessChecks.getOrInsertComputed(matchId, create),
    };
    const tempo = loadTempo(this.plan.thinkMs);
    const bot = { ...shared, skill: 'easy', tempo, onReply: this.tally.countReply.bind(this.tally) } as const;
    const seated = players.map((player) => new OnlineBot(player, links.seatLink, bot).client);
    const watching = Array.from(
      { length: this.plan.spectators },
      () => new TableClient(platform(), links.watchLink, { ...shared, commitments: new Map() }),
    );

    this.tables.add(events);
    const clients = [...seated, ...watching];
    for (let game = 1; await this.playGame(game, seated, clients, events); game++) {
      fairnessChecks.clear();
      if (this.phase !== 'running') break;
      for (const client of seated) void client.ready();
    }
    for (const { connection } of clients) {
      this.tally.counts.reconnects += connection.reconnects;
      connection.close();
    }
  }

  /** Waits until every client has verified the game, and returns whether the table can play another. */
  private async playGame(
    game: number,
    seated: TableClient[],
    clients: TableClient[],
    events: EventEmitter,
  ): Promise<boolean> {
    const resigning = new Set<TableClient>();
    let resigned = false;
    while (!clients.every((client) => client.connection.state?.game === game && client.verdict)) {
      const closed = clients.find(({ connection }) => connection.status === 'closed')?.connection.problem;
      if (closed || this.phase === 'over') {
        this.tally.countFault('errors', closed?.message ?? 'A match was still unchecked when the run ended.');
        return false;
      }
      for (const client of this.phase === 'running' ? [] : seated) {
        const { status, state } = client.connection;
        if (status !== 'online' || !isLive(state!) || resigning.has(client)) continue;
        resigned = true;
        resigning.add(client);
        void client.resign().then(() => resigning.delete(client));
      }
      await once(events, 'change');
    }
    if (!resigned) this.tally.counts.finished++;
    for (const client of clients) this.tally.countVerdict(client);
    return true;
  }

  /** Retries after temporary refusals, such as those from a server restart or a rate limit. */
  private async retrying<T>(call: () => Promise<T | Refusal>): Promise<T | undefined> {
    for (;;) {
      const answer = await call();
      if (!(answer instanceof Refusal)) return answer;
      if (!isTemporary(answer) || this.phase !== 'running')
        return void this.tally.countFault('errors', answer.message);
      await delay(RETRY_MS);
    }
  }
}
