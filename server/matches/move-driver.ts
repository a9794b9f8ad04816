import { BotPlayer, nextMover } from '../../shared/bots/player.ts';
import type { Skill } from '../../shared/game/mode.ts';
import { Random } from '../../shared/game/random.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import { newSecret } from '../ids.ts';
import type { Driver, DriverHost } from './driver.ts';
import type { LiveMatch } from './live-match.ts';

/** So near to a deadline or a bot's move, who was first matters. It is far longer than a wait for a commit. */
const CLOSE_CALL_MS = 1000;

/** Paces a match that advances by moves: it stamps inputs with the time, and wakes for deadlines and bots. */
export class MoveDriver implements Driver {
  readonly takesInputAtOnce = false;
  private readonly bots: BotPlayer[];
  private alarm: { at: number; timer: NodeJS.Timeout } | undefined;
  private readonly live: LiveMatch;
  private readonly host: DriverHost;

  constructor(live: LiveMatch, skills: (Skill | undefined)[], host: DriverHost) {
    this.live = live;
    this.host = host;
    const dice = (): Random => new Random(newSecret(), 'bot');
    this.bots = skills.flatMap((skill, seat) =>
      skill ? new BotPlayer(live.match.setup, seat, skill, dice()) : [],
    );
  }

  canInputWait(): boolean {
    return this.live.clock.until(this.nextDue()) > CLOSE_CALL_MS;
  }

  input(seat: number, input: unknown): Promise<Refusal | undefined> {
    const { live } = this;
    const at = live.clock.now();
    if (live.overdue(at)) return this.catchUp().then(() => this.input(seat, input));
    const closed = !live.match.result && live.checkOpen();
    return closed ? Promise.resolve(closed) : this.host.record({ at, seat, input });
  }

  async resign(seat: number): Promise<Refusal | undefined> {
    return this.host.record({ at: await this.catchUp(), seat, event: 'resign' });
  }

  schedule(): void {
    const { match, clock } = this.live;
    const at = this.nextDue();
    const wait = clock.until(at);
    if (wait === Infinity || match.result || this.host.queue.closed) return this.stop();
    // Most moves put the deadline off. Waking early costs nothing but a look, and setting a timer costs more.
    if (this.alarm && this.alarm.at <= at) return;
    this.stop();
    const ring = (): void => {
      this.alarm = undefined;
      this.host.queue.add(() => this.wake());
    };
    this.alarm = { at, timer: setTimeout(ring, wait) };
  }

  stop(): void {
    clearTimeout(this.alarm?.timer);
    this.alarm = undefined;
  }

  private async wake(): Promise<void> {
    const at = await this.catchUp();
    const next = this.live.match.result || this.live.checkOpen() ? undefined : this.nextBot();
    if (next && next.at <= at) {
      const refusal = await this.host.record({
        at,
        seat: next.bot.seat,
        input: next.bot.move(this.live.match.view()),
      });
      if (refusal) throw new Error(`A bot made an illegal move: ${refusal.message}`);
    }
    this.schedule();
  }

  /** Records every time-out that is due, and returns the time. */
  private async catchUp(): Promise<number> {
    for (;;) {
      const now = this.live.clock.now();
      const timeout = this.live.overdue(now);
      if (!timeout) return now;
      const refusal = await this.host.record(timeout);
      if (refusal) throw new Error(`A time-out was refused: ${refusal.message}`);
    }
  }

  private nextDue(): number {
    return Math.min(this.live.match.deadline, this.nextBot()?.at ?? Infinity);
  }

  private nextBot(): ReturnType<typeof nextMover> {
    return this.bots.length > 0
      ? nextMover(this.bots, this.live.match.view(), this.live.clock.now())
      : undefined;
  }
}
