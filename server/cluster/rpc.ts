import { requestFromIPC, subscribeIPC } from 'colyseus';
import type { Logger } from 'pino';
import { Refusal } from '../../shared/game/refusal.ts';
import { MOVING } from './node.ts';
import type { TolerantPresence } from './redis.ts';

/** The timeout is short, so that a client whose request went to a dead process soon retries with the new owner. */
const ANSWER_MS = 1500;

type RpcReply<T> = { value: T } | { refusal: Refusal };

/** Runs jobs in other processes and returns their results, using Colyseus's inter-process calls. */
export class ClusterRpc {
  private readonly jobs = new Map<string, (args: unknown[]) => unknown>();
  private readonly presence: TolerantPresence;
  private readonly log: Logger;

  constructor(presence: TolerantPresence, log: Logger) {
    this.presence = presence;
    this.log = log;
  }

  listen(processId: string): Promise<void> {
    return subscribeIPC(
      this.presence,
      addressOf(processId),
      async (title, args): Promise<RpcReply<unknown>> => {
        try {
          const value = await this.jobs.get(title)!(args);
          return value instanceof Refusal ? { refusal: value } : { value };
        } catch (error) {
          this.log.error({ err: error, title }, 'A job from another process failed.');
          return { refusal: MOVING };
        }
      },
    );
  }

  answer(title: string, job: (args: unknown[]) => unknown): void {
    this.jobs.set(title, job);
  }

  async ask<T>(processId: string, title: string, args: unknown[]): Promise<T | Refusal> {
    if (!this.presence.online) return MOVING;
    const reply = await requestFromIPC<RpcReply<T>>(
      this.presence,
      addressOf(processId),
      title,
      args,
      ANSWER_MS,
    ).catch(() => ({ refusal: MOVING }));
    return 'refusal' in reply ? new Refusal(reply.refusal.code, reply.refusal.message) : reply.value;
  }
}

function addressOf(processId: string): string {
  return `jobs:${processId}`;
}
