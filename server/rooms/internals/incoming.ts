import {
  type Client,
  ClientState,
  CloseCode,
  type MessageContext,
  Protocol,
  type Room,
  type RoomException,
} from 'colyseus';
import { Refusal } from '../../../shared/game/refusal.ts';
import type { Refused, Reply } from '../../../shared/protocol/messages.ts';
import type { Metrics } from '../../platform/metrics.ts';
import type { WriteBatcher } from '../../platform/write-batcher.ts';
import { socketUnder } from './outgoing.ts';

// This file controls how a client's messages reach a room: it guards frames, batches them and sends the replies.

/** No honest client comes near this, even in the burst that follows a network stall. */
export const MAX_MESSAGES_PER_SECOND = 120;

/** The inbox delivers its frames early once it holds this many, so that a flood soon hits its room's rate limit. */
const MAX_HELD = 500;

const FAILED = new Refusal('unavailable', 'The room has failed. Join again.');

export type Answered = Promise<Refusal | undefined> | Refusal | undefined;

type Receive = (client: Client, frame: Buffer) => void;

/** Colyseus calls this private method of a room with each frame from a client. */
interface Receiver {
  _onMessage: Receive;
}

/** Answers a room's requests. Any other message gets a refusal, where Colyseus would disconnect its sender. */
export function answerRequests<Type extends string, Sender extends Client>(
  room: Room,
  metrics: Metrics,
  types: readonly Type[],
  answer: (client: Sender, type: Type, payload: unknown) => Answered,
): void {
  guardFrames(room);
  for (const type of types) {
    room.onMessage(type, (client: Client, payload: unknown, message: MessageContext): unknown => {
      const done = (refusal: Refusal | undefined): Reply => reply(metrics, client, message, refusal);
      // Colyseus would report a handler that throws as a success.
      const failed = (error: unknown): Reply => {
        room.onUncaughtException!(error as RoomException, 'onMessage');
        return done(FAILED);
      };
      try {
        const given = answer(client as Sender, type, payload);
        return given instanceof Promise ? given.then(done, failed) : done(given);
      } catch (error) {
        return failed(error);
      }
    });
  }
  room.onMessage('*', (client: Client) =>
    reply(metrics, client, undefined, new Refusal('bad_request', `The messages are ${types.join(', ')}.`)),
  );
}

/**
 * Returns a refusal as the reply to a `request`. A plain `send` has no reply, so its sender gets a `refused` message.
 */
function reply(
  metrics: Metrics,
  client: Client,
  message: MessageContext | undefined,
  refusal: Refusal | undefined,
): Reply {
  if (!refusal) return undefined;
  metrics.refused('room', refusal.code);
  const refused: Refused = { error: { code: refusal.code, message: refusal.message } };
  if (message?.id === undefined) client.send('refused', refused);
  return refused;
}

/**
 * Colyseus decodes the start of a frame outside any `try`, so a malformed frame would crash the process. It also
 * queues replies without limit for a client that sends requests before it has finished joining.
 */
function guardFrames(room: Room): void {
  const internals = room as unknown as Receiver;
  const receive = internals._onMessage.bind(room);
  // Colyseus's rate limit and timers use the system clock, which can jump, so a monotonic clock replaces it.
  room.clock['now'] = () => performance.now();
  room.clock.start();
  internals._onMessage = (client, frame) => {
    try {
      // The rate limit reads this clock, which otherwise advances only when a patch is sent.
      room.clock.tick();
      if (client.state === ClientState.JOINING && frame[0] !== Protocol.JOIN_ROOM)
        client.leave(CloseCode.WITH_ERROR);
      else receive(client, frame);
    } catch {
      client.leave(CloseCode.WITH_ERROR);
    }
  };
}

/**
 * On a busy server, a move has to wait for the next grouped commit anyway. The inbox holds its frame, undecoded, until
 * just before that commit, and then delivers all the frames in a row. The code that handles them stays in the
 * processor's caches, which saves about 15% of a move's CPU.
 */
export class Inbox {
  /** When the frame that is being delivered arrived, if it was held. */
  arrivedAt: number | undefined;
  private held: { receive: Receive; client: Client; frame: Buffer; arrivedAt: number }[] = [];
  private readonly writes: WriteBatcher;

  constructor(writes: WriteBatcher) {
    this.writes = writes;
  }

  /** Holds the room's frames whenever `canWait` allows. Joins and pings need no commit, so they never wait. */
  addRoom(room: Room, canWait: () => boolean): void {
    const internals = room as unknown as Receiver;
    const receive = internals._onMessage;
    internals._onMessage = (client, frame) => {
      const code = frame[0];
      if (code === Protocol.PING || code === Protocol.JOIN_ROOM) return receive(client, frame);
      if (code !== Protocol.LEAVE_ROOM && canWait()) return this.hold(receive, client, frame);
      // The room's earlier frames go first, to keep the order.
      if (this.held.some((message) => message.receive === receive)) this.deliver();
      // Leaving can pause a match, so it waits one turn of the event loop for the earlier moves to be played.
      if (code === Protocol.LEAVE_ROOM) setImmediate(receive, client, frame);
      else receive(client, frame);
    };
  }

  /** Delivers the held frames when the client's socket ends, before Colyseus removes the client from its room. */
  addClient(client: Client): void {
    socketUnder(client.ref).on('end', this.deliver).on('error', this.deliver);
  }

  private hold(receive: Receive, client: Client, frame: Buffer): void {
    if (this.held.length === 0) {
      const commit = this.writes.nextCommit();
      if (!commit) return receive(client, frame);
      void commit.then(this.deliver);
    }
    if (this.held.push({ receive, client, frame, arrivedAt: performance.now() }) >= MAX_HELD) this.deliver();
  }

  private readonly deliver = (): void => {
    for (const { receive, client, frame, arrivedAt } of this.held.splice(0)) {
      this.arrivedAt = arrivedAt;
      receive(client, frame);
    }
    this.arrivedAt = undefined;
  };
}
