import { BotPlayer, type Tempo } from '../../../shared/bots/player.ts';
import { type Mode, type Pilot, type Skill, ticksOf } from '../../../shared/game/mode.ts';
import { Random } from '../../../shared/game/random.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { findMode } from '../../../shared/modes/registry.ts';
import type { Platform } from '../../../shared/protocol/connection.ts';
import { clockRuns, type TableState } from '../../../shared/protocol/state.ts';
import { TableClient, type TableClientOptions } from '../../../shared/protocol/table-client.ts';
import { newSecret } from '../../platform/ids.ts';
import type { Question } from './program-player.ts';

const STEER_MS = 50;

interface OnlineBotOptions extends Omit<TableClientOptions, 'commitments'> {
  skill: Skill;
  tempo: Tempo;
  /** Chooses each move in place of the built-in bot. If it returns a refusal, the bot resigns the game. */
  choose?: (position: Question) => Promise<unknown>;
  onForfeit?: (cause: Refusal) => void;
}

/** A bot that sits at a table like any other client, and sees only the state that the room sends it. */
export class OnlineBot {
  readonly client: TableClient;
  private playing: { matchId: string; player: BotPlayer } | undefined;
  private pilot: Pilot | undefined;
  private timer: NodeJS.Timeout | undefined;
  private waitingForReply = false;
  private readonly options: OnlineBotOptions;

  constructor(platform: Platform, link: string, options: OnlineBotOptions) {
    this.options = options;
    this.client = new TableClient(platform, link, {
      ...options,
      commitments: new Map(),
      onChange: () => {
        this.plan();
        options.onChange();
      },
    });
  }

  /** Plays a tick-driven mode, such as bricks, at a fixed interval that does not depend on the server's patches. */
  private steer(): void {
    const { predictor, connection } = this.client;
    if (!predictor) return (this.pilot = undefined);
    const ticks = ticksOf(findMode(connection.state!.mode) as Mode);
    this.pilot ??= ticks.pilot(this.options.skill, new Random(newSecret(), 'bot'));
    predictor.advance(this.pilot);
    setTimeout(() => this.steer(), STEER_MS);
  }

  private plan(): void {
    if (this.client.predictor) return this.pilot ? undefined : this.steer();
    clearTimeout(this.timer);
    const { state, status, clock } = this.client.connection;
    const { seat } = this.client;
    if (
      status !== 'online' ||
      !state?.view ||
      !clockRuns(state) ||
      seat === undefined ||
      this.waitingForReply
    )
      return;

    if (this.playing?.matchId !== state.matchId) {
      const game = { mode: findMode(state.mode) as Mode, settings: JSON.parse(state.settings) as unknown };
      const { skill, tempo } = this.options;
      this.playing = {
        matchId: state.matchId,
        player: new BotPlayer(game, seat, skill, new Random(newSecret(), 'bot'), tempo),
      };
    }
    const wait = clock.until(this.playing.player.nextMoveAt(state.view, clock.now()));
    if (wait === 0 && this.options.choose) void this.consult(state, seat);
    else if (wait === 0) void this.send(this.playing.player.move(state.view));
    else if (wait < Infinity) this.timer = setTimeout(() => this.plan(), wait);
  }

  private async consult({ mode, settings, view, matchId }: TableState, seat: number): Promise<void> {
    const { connection } = this.client;
    const game = { mode: findMode(mode) as Mode, settings: JSON.parse(settings) as unknown };
    this.waitingForReply = true;
    const input = await this.options.choose!({ ...game, seat, view: view!, at: connection.clock.now() });
    if (connection.status !== 'closed' && connection.state!.matchId === matchId) {
      if (!(input instanceof Refusal)) return this.send(input);
      await this.client.resign();
      this.options.onForfeit?.(input);
    }
    this.waitingForReply = false;
    this.plan();
  }

  private async send(input: unknown): Promise<void> {
    this.waitingForReply = true;
    await this.client.input(input);
    this.waitingForReply = false;
    this.plan();
  }
}
