import type { Client, Room } from '@colyseus/sdk';
import type { Admission } from './messages.ts';

export interface SocketPlatform {
  sdk: Client;
  /** Returns a function that cancels the call. */
  after: (ms: number, call: () => void) => () => void;
}

/** One socket at a time and one timer, for a client that joins its room again after each drop. */
export abstract class RejoiningClient<Platform extends SocketPlatform> {
  protected room: Room | undefined;
  /** Rises with each try, so that whatever an older one still delivers is ignored. */
  protected attempt = 0;
  private cancelTimer: (() => void) | undefined;
  protected readonly platform: Platform;

  constructor(platform: Platform) {
    this.platform = platform;
  }

  /** The socket has closed with this code, or it never opened. */
  protected abstract onDrop(code?: number): void;

  /** The try counts as dropped after `patienceMs`, unless something else is scheduled first. */
  protected async open(
    reservation: Admission['reservation'],
    timeoutMs: number,
    listen: (room: Room) => void,
  ): Promise<void> {
    const { attempt } = this;
    this.schedule(timeoutMs, () => this.onDrop());
    const room = await this.platform.sdk.consumeSeatReservation(reservation).catch(() => undefined);
    if (attempt !== this.attempt) return room?.connection.close();
    if (!room) return this.onDrop();

    this.room = room;
    room.reconnection.enabled = false;
    room.onMessage('refused', () => undefined);
    room.onLeave((code) => this.onDrop(code));
    listen(room);
  }

  protected hangUp(): void {
    this.attempt++;
    this.cancelTimer?.();
    this.room?.removeAllListeners();
    // The SDK warns of any message that is still on its way and has no handler.
    this.room?.onMessage('*', () => undefined);
    this.room?.connection.close();
    this.room = undefined;
  }

  protected schedule(ms: number, call: () => void): void {
    this.cancelTimer?.();
    this.cancelTimer = this.platform.after(ms, call);
  }
}
