import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Budgets } from './budgets.ts';
import type { Callers } from './callers.ts';
import { Counts } from './counts.ts';
import type { Metrics } from './metrics.ts';
import type { Services } from './services.ts';

/**
 * Limits this process's sockets per address. A browser cannot read why a WebSocket upgrade failed, so the limit is
 * checked when a reservation is requested, and again at the upgrade in case a client saved up reservations.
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

  /** Returns a refusal if the request's address may not open another socket. */
  async check(request: IncomingMessage): Promise<Refusal | undefined> {
    return this.isFull(this.callers.addressOf(request)) && !(await this.callers.isExempt(request))
      ? this.tooMany
      : undefined;
  }

  /** Whether to accept an upgrade, whose socket is then counted. A player with a reserved seat may exceed the limit. */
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

  /** Disconnects the socket if its message exceeds its address's message budget. The client can join again. */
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
