import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Budgets } from './budgets.ts';
import type { Callers } from './callers.ts';
import { Counts } from './counts.ts';
import type { Metrics } from './metrics.ts';
import type { Services } from './services.ts';

/**
 * Counts this process's sockets by address. A browser cannot read why an upgrade failed, so the limit is first applied
 * where reservations are given out, and again at the upgrade for whoever gathered some beforehand.
 */
export class Sockets {
  private readonly open = new Counts();
  private readonly tooMany: Refusal;
  private readonly callers: Callers;
  private readonly most: number;
  private readonly metrics: Metrics;
  private readonly budgets: Budgets;
  /** The address of each upgrade that the limits apply to. */
  private readonly limited = new WeakMap<IncomingMessage, string>();

  constructor(callers: Callers, most: number, { metrics, budgets }: Services) {
    this.budgets = budgets;
    this.callers = callers;
    this.most = most;
    this.metrics = metrics;
    this.tooMany = new Refusal(
      'rate_limited',
      `One address may have ${most} sockets open. Close some first.`,
    );
  }

  /** Why this request's sender may not open another. */
  async check(request: IncomingMessage): Promise<Refusal | undefined> {
    return this.isFull(this.callers.addressOf(request)) && !(await this.callers.isExempt(request))
      ? this.tooMany
      : undefined;
  }

  /** Whether an upgrade may go ahead. It then counts until its socket closes. A seat's holder is always let in. */
  async admit(request: IncomingMessage, holdsSeat: (request: IncomingMessage) => boolean): Promise<boolean> {
    const address = this.callers.addressOf(request);
    if (await this.callers.isExempt(request)) return true;
    if (!(await this.budgets.takeTurn(address))) return false;
    if (request.socket.destroyed) return true;
    if (this.isFull(address) && !holdsSeat(request)) {
      this.metrics.refused('upgrade', this.tooMany.code);
      return false;
    }
    this.open.add(address, 1);
    this.limited.set(request, address);
    request.socket.once('close', () => this.open.add(address, -1));
    return true;
  }

  /** Drops whichever socket takes its address past the limit on messages. Its client can join again. */
  limitMessages(socket: WebSocket, request: IncomingMessage): void {
    const address = this.limited.get(request);
    if (address === undefined) return;
    const count = (): void => void (this.budgets.allowMessage(address) || socket.terminate());
    socket.on('message', count).on('ping', count).on('pong', count);
  }

  private isFull(address: string): boolean {
    return this.open.of(address) >= this.most;
  }
}
