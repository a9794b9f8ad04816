import { Refusal } from '../game/refusal.ts';
import { isTemporary } from './api.ts';
import type { Platform } from './connection.ts';
import { CLOSE_CODES } from './messages.ts';
import type { PlayersApi } from './players-api.ts';
import type { QueueStatus } from './players.ts';
import { RejoiningClient } from './rejoining-client.ts';

const RETRY_MS = 1000;
/** The queue sends a status every second, so a socket that is silent for this long is treated as disconnected. */
const SILENCE_MS = 8000;

const CLOSE_REASONS: Record<number, Refusal> = {
  [CLOSE_CODES.replaced]: new Refusal('replaced', 'You are now waiting in another tab.'),
  [CLOSE_CODES.notReady]: new Refusal(
    'not_ready',
    'You did not say that you were ready, so you left the queue.',
  ),
};

/** Waits in one mode's matchmaking queue until the player has a seat, and rejoins after a disconnect. */
export class QueueClient extends RejoiningClient<Platform & { api: PlayersApi }> {
  /** The latest status from the queue, or undefined while the client is joining. */
  status: QueueStatus | undefined;
  /** Why the client has left the queue and will not retry. */
  problem: Refusal | undefined;
  readonly mode: string;
  private readonly onChange: () => void;

  constructor(platform: Platform & { api: PlayersApi }, mode: string, onChange: () => void) {
    super(platform);
    this.mode = mode;
    this.onChange = onChange;
    void this.connect();
  }

  /** Accepts the proposed pairing. There is no reply, and the outcome arrives in the next status message. */
  confirm(): void {
    this.room?.send('confirm');
  }

  rejoin(): void {
    this.drop();
  }

  close(): void {
    this.disconnect();
  }

  private async connect(): Promise<void> {
    const { attempt } = this;
    const { api, signIn } = this.platform;
    const player = await signIn?.();
    const admission = player instanceof Refusal ? player : await api.joinQueue(this.mode);
    if (attempt !== this.attempt) return;
    if (admission instanceof Refusal) return this.drop(isTemporary(admission) ? undefined : admission);
    if ('seatLink' in admission) return this.receive({ phase: 'seated', ...admission });

    await this.open(admission.reservation, SILENCE_MS, (room) =>
      room.onMessage('status', (status: QueueStatus) => this.receive(status)),
    );
  }

  protected onDrop(code = 0): void {
    this.drop(CLOSE_REASONS[code]);
  }

  private receive(status: QueueStatus): void {
    if (status.phase === 'seated') this.close();
    else this.schedule(SILENCE_MS, () => this.drop());
    this.status = status;
    this.onChange();
  }

  private drop(problem?: Refusal): void {
    this.close();
    if (!problem) this.schedule(RETRY_MS, () => void this.connect());
    this.status = undefined;
    this.problem = problem;
    this.onChange();
  }
}
