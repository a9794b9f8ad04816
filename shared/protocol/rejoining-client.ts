import type { Client, Room } from '@colyseus/sdk';
import type { Admission } from './messages.ts';

export interface SocketPlatform {
  sdk: Client;
  /** Schedules `call` to run after `ms`, and returns a function that cancels it. */
  after: (ms: number, call: () => void) => () => void;
}

/** The base of clients that rejoin their room after a disconnect. It holds at most one socket and one timer. */
export abstract class RejoiningClient<Platform extends SocketPlatform> {
  protected room: Room | undefined;
  /** Incremented on each disconnect, so that late results from an earlier attempt to connect can be ignored. */
  protected attempt = 0;
  private cancelTimer: (() => void) | undefined;
  protected readonly platform: Platform;

  constructor(platform: Platform) {
    this.platform = platform;
  }

  /** Called when the socket closes with this code. There is no code if joining failed or timed out. */
  protected abstract onDrop(code?: number): void;

  /** Joins the room. `onDrop` is called after `timeoutMs`, unless a call to `schedule` replaces that timer first. */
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

  protected disconnect(): void {
    this.attempt++;
    this.cancelTimer?.();
    this.room?.removeAllListeners();
    // Messages may still be in flight, and the SDK logs a warning for any that has no handler.
    this.room?.onMessage('*', () => undefined);
    this.room?.connection.close();
    this.room = undefined;
  }

  protected schedule(ms: number, call: () => void): void {
    this.cancelTimer?.();
    this.cancelTimer = this.platform.after(ms, call);
  }
}
