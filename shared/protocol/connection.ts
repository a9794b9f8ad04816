import { MatchClock } from '../game/clock.ts';
import { Refusal } from '../game/refusal.ts';
import { type Api, isTemporary } from './api.ts';
import { type Admission, type ChatLine, CLOSE_CODES, type Reply } from './messages.ts';
import { RejoiningClient, type SocketPlatform } from './rejoining-client.ts';
import { clockRuns, type TableState } from './state.ts';

const RETRY_MS = { first: 200, most: 1500 };
/** The socket is pinged when no state has been received for this long. */
const SILENCE_MS = 3000;
/** The timeout for a ping. It doubles each time that it expires, in case the server is only slow. */
const ANSWER_MS = { first: 3000, most: 12_000 };
const KEPT_CHAT = 100;

const CLOSE_REASONS: Record<number, Refusal> = {
  [CLOSE_CODES.replaced]: new Refusal('replaced', 'This game is open in too many other tabs.'),
  [CLOSE_CODES.kicked]: new Refusal('kicked', 'The host has removed you from this room.'),
  [CLOSE_CODES.left]: new Refusal('left', 'You have no seat here now. Open the link again to take one.'),
};

/** What a connection needs from the browser or from Node. */
export interface Platform extends SocketPlatform {
  api: Api;
  /** Obtains a valid token for `api`. It is called when a seat link is refused as unauthorized. */
  signIn?: () => Promise<object>;
  /** A monotonic clock, in milliseconds. */
  now: () => number;
}

type ConnectionStatus = 'connecting' | 'online' | 'reconnecting' | 'closed';

/** A connection to a table. After any disconnect it resolves the link again and rejoins, which reclaims the seat. */
export class Connection extends RejoiningClient<Platform> {
  status: ConnectionStatus = 'connecting';
  /** Why the last attempt to connect failed, or why the connection closed permanently. */
  problem: Refusal | undefined;
  admission: Admission | undefined;
  state: TableState | undefined;
  chat: ChatLine[] = [];
  reconnects = 0;
  readonly clock: MatchClock;

  private retryMs = RETRY_MS.first;
  private receivedAt = 0;
  private answerMs = ANSWER_MS.first;
  readonly link: string;
  private readonly onChange: () => void;

  constructor(platform: Platform, link: string, onChange: () => void) {
    super(platform);
    this.link = link;
    this.onChange = onChange;
    this.clock = new MatchClock(platform.now);
    void this.connect();
  }

  async request(type: string, payload?: unknown): Promise<Refusal | undefined> {
    try {
      const reply = await this.room!.request<unknown, Reply>(type, payload);
      return reply && new Refusal(reply.error.code, reply.error.message);
    } catch (error) {
      const { name, message } = error as Error;
      return name === 'no_handler'
        ? new Refusal('bad_request', message)
        : new Refusal('unreachable', 'The connection was lost.');
    }
  }

  /** Sends a message without requesting a reply, so a refusal goes unreported. */
  tell(type: string, payload: unknown): void {
    this.room?.send(type, payload);
  }

  /** Reconnects immediately, for example after the player changes their name. */
  rejoin(): void {
    if (this.status === 'closed') return;
    this.disconnect();
    void this.connect();
  }

  close(problem?: Refusal): void {
    this.disconnect();
    this.report('closed', problem);
  }

  private async connect(): Promise<void> {
    const { attempt } = this;
    const admission = await this.resolveLink();
    if (attempt !== this.attempt) return;
    if (admission instanceof Refusal)
      return isTemporary(admission) ? this.retry(admission) : this.close(admission);

    await this.open(admission.reservation, ANSWER_MS.most, (room) => {
      room.onStateChange((state) => this.receive(admission, (state as { toJSON(): TableState }).toJSON()));
      room.onMessage('chat', (lines: ChatLine[]) => {
        this.chat = [...this.chat, ...lines].slice(-KEPT_CHAT);
        this.onChange();
      });
      room.onMessage('erased', (playerId: string) => {
        this.chat = this.chat.filter(({ id }) => id !== playerId);
        this.onChange();
      });
    });
  }

  protected onDrop(code = 0): void {
    if (code in CLOSE_REASONS) this.close(CLOSE_REASONS[code]);
    else this.retry();
  }

  private async resolveLink(): Promise<Admission | Refusal> {
    const { api, signIn } = this.platform;
    const admission = await api.join(this.link);
    if (!(admission instanceof Refusal) || admission.code !== 'unauthorized' || !signIn) return admission;
    const player = await signIn();
    return player instanceof Refusal ? player : api.join(this.link);
  }

  private receive(admission: Admission, state: TableState): void {
    if (this.admission !== admission) {
      if (this.admission) this.reconnects++;
      this.admission = admission;
      // The room sends its recent chat lines again after each join.
      this.chat = [];
      this.retryMs = RETRY_MS.first;
      this.clock.stopAt(0);
      this.schedule(SILENCE_MS, () => this.checkAlive());
    }
    if (state.matchId !== this.state?.matchId) this.clock.stopAt(0);
    this.clock.follow(state, clockRuns(state));
    this.state = state;
    this.receivedAt = this.platform.now();
    this.report('online');
  }

  /** Pings a silent socket, and reconnects if it does not reply. A socket does not close when its network is lost. */
  private checkAlive(): void {
    const { receivedAt } = this;
    const left = receivedAt + SILENCE_MS - this.platform.now();
    if (left > 0) return this.schedule(left, () => this.checkAlive());
    this.room!.ping(() => {
      this.receivedAt = this.platform.now();
      this.answerMs = ANSWER_MS.first;
    });
    this.schedule(this.answerMs, () => {
      if (this.receivedAt !== receivedAt) return this.checkAlive();
      this.answerMs = Math.min(2 * this.answerMs, ANSWER_MS.most);
      this.retry();
    });
  }

  private retry(problem?: Refusal): void {
    this.disconnect();
    this.schedule(this.retryMs, () => void this.connect());
    this.retryMs = Math.min(2 * this.retryMs, RETRY_MS.most);
    this.clock.stopAt(this.clock.now());
    this.report(this.state ? 'reconnecting' : 'connecting', problem);
  }

  private report(status: ConnectionStatus, problem?: Refusal): void {
    this.status = status;
    this.problem = problem;
    this.onChange();
  }
}
