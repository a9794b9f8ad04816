import { BotPlayer, type Tempo } from '../../shared/bots/player.ts';
import type { Mode, Skill } from '../../shared/game/mode.ts';
import { Random } from '../../shared/game/random.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { Platform } from '../../shared/protocol/connection.ts';
import { clockRuns } from '../../shared/protocol/state.ts';
import { TableClient, type TableClientOptions } from '../../shared/protocol/table-client.ts';
import { newSecret } from '../ids.ts';

export interface OnlineBotOptions extends Omit<TableClientOptions, 'pledges'> {
  skill: Skill;
  tempo: Tempo;
  /** `ms` runs from sending the input to its reply, which follows the patch. */
  onReply?: (refusal: Refusal | undefined, ms: number) => void;
}

/** A bot that sits at a table like any other client, and sees only the state that the room sends it. */
export class OnlineBot {
  readonly client: TableClient;
  private playing: { matchId: string; player: BotPlayer } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private waitingForReply = false;

  constructor(
    platform: Platform,
    link: string,
    private readonly options: OnlineBotOptions,
  ) {
    this.client = new TableClient(platform, link, {
      ...options,
      pledges: new Map(),
      onChange: () => {
        this.plan();
        options.onChange();
      },
    });
  }

  private plan(): void {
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
    if (wait === 0) void this.send(this.playing.player.move(state.view));
    else if (wait < Infinity) this.timer = setTimeout(() => this.plan(), wait);
  }

  private async send(input: unknown): Promise<void> {
    this.waitingForReply = true;
    const sentAt = performance.now();
    const refusal = await this.client.input(input);
    this.waitingForReply = false;
    this.options.onReply?.(refusal, performance.now() - sentAt);
    this.plan();
  }
}
