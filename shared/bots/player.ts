import type { Mode, Skill, View } from '../game/mode.ts';
import type { Random } from '../game/random.ts';

export interface Tempo {
  waitsForAnimation: boolean;
  thinkMs: [least: number, most: number];
}

export const HUMAN_TEMPO: Tempo = { waitsForAnimation: true, thinkMs: [1200, 3400] };

/** A bot in one seat of a move-driven match. It decides when to move and which move to make. */
export class BotPlayer {
  private plan: { position: number; at: number } | undefined;
  private readonly game: { mode: Mode; settings: unknown };
  readonly seat: number;
  /** Undefined if an external program chooses the moves, in which case this class only times them. */
  private readonly skill: Skill | undefined;
  private readonly random: Random;
  private readonly tempo: Tempo;

  constructor(
    game: { mode: Mode; settings: unknown },
    seat: number,
    skill: Skill | undefined,
    random: Random,
    tempo = HUMAN_TEMPO,
  ) {
    this.game = game;
    this.seat = seat;
    this.skill = skill;
    this.random = random;
    this.tempo = tempo;
  }

  /** The match time of the bot's next move, or infinity if it has no move to make. */
  nextMoveAt(view: View, now: number): number {
    const turn = this.game.mode.bot?.turn(view, this.seat);
    if (!turn) return Infinity;
    if (this.plan?.position !== turn.position) {
      const [least, most] = this.tempo.thinkMs;
      const start = Math.max(now, turn.allowedAt, this.tempo.waitsForAnimation ? turn.shownAt : 0);
      this.plan = { position: turn.position, at: start + least + this.random.below(most - least + 1) };
    }
    return Math.max(this.plan.at, turn.allowedAt);
  }

  move(view: View): unknown {
    this.plan = undefined;
    return (
      this.skill && this.game.mode.bot?.choose(view, this.seat, this.game.settings, this.skill, this.random)
    );
  }
}

/** The bot that moves first, and when. */
export function nextMover(
  bots: BotPlayer[],
  view: View,
  now: number,
): { bot: BotPlayer; at: number } | undefined {
  let next: { bot: BotPlayer; at: number } | undefined;
  for (const bot of bots) {
    const at = bot.nextMoveAt(view, now);
    if (at < (next?.at ?? Infinity)) next = { bot, at };
  }
  return next;
}
