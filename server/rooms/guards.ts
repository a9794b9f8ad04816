import {
  type Client,
  ClientState,
  CloseCode,
  type MessageContext,
  Protocol,
  type Room,
  type RoomException,
} from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity, Refused, Reply } from '../../shared/protocol/messages.ts';
import type { Metrics } from '../operator/metrics.ts';
import type { Inbox, Receive } from './inbox.ts';

/** Far above any honest client, with room for the burst that follows a stall in the network. */
export const MAX_MESSAGES_PER_SECOND = 120;

const FAILED = new Refusal('unavailable', 'The room has failed. Join again.');

export type Answer = Promise<Refusal | undefined> | Refusal | undefined;

interface Internals {
  _reservedSeats: Record<string, [options: unknown, auth: Identity | undefined, consumed: boolean]>;
  _reservedSeatTimeouts: Record<string, NodeJS.Timeout>;
  _autoDisposeTimeout: NodeJS.Timeout | undefined;
  _onMessage: Receive;
}

/** Answers a room's requests. Any other message gets a refusal, where Colyseus would disconnect its sender. */
export function guardMessages<Type extends string, Sender extends Client>(
  room: Room,
  metrics: Metrics,
  types: readonly Type[],
  answer: (client: Sender, type: Type, payload: unknown) => Answer,
): void {
  guardFrames(room);
  for (const type of types) {
    room.onMessage(type, (client: Client, payload: unknown, message: MessageContext): unknown => {
      const done = (refusal: Refusal | undefined): Reply => reply(metrics, client, message, refusal);
      // Colyseus would answer a throw as it answers a success.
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

/** Passes a room's messages through the inbox, if they `canWait`. Joining and pings need no commit, so never do. */
export function gatherMessages(room: Room, inbox: Inbox, canWait: () => boolean): void {
  const internals = room as unknown as Internals;
  const receive = internals._onMessage;
  internals._onMessage = (client, frame) => {
    const code = frame[0];
    if (code === Protocol.PING || code === Protocol.JOIN_ROOM) return receive(client, frame);
    if (code !== Protocol.LEAVE_ROOM && canWait()) return inbox.take(receive, client, frame);
    inbox.clearFor(receive);
    // Leaving can pause a match, so the moves before it get a turn to be played.
    if (code === Protocol.LEAVE_ROOM) setImmediate(receive, client, frame);
    else receive(client, frame);
  };
}

/** Colyseus keeps a disconnected room, and lets clients into it, for as long as it has a reservation. */
export function dropReservations(room: Room): void {
  const internals = room as unknown as Internals;
  for (const timer of [internals._autoDisposeTimeout, ...Object.values(internals._reservedSeatTimeouts)])
    clearTimeout(timer);
  internals._autoDisposeTimeout = undefined;
  internals._reservedSeats = {};
}

/** A room that fails while it is being created is discarded by Colyseus, and refuses to disconnect. */
export function closeAfterFault(room: Room): void {
  void Promise.resolve()
    .then(() => room.disconnect(CloseCode.WITH_ERROR))
    .catch(() => undefined);
}

/** Ends a player's sockets and unused reservations. They can join again only with a token that is still good. */
export function shutOut(room: Room, playerId: string): void {
  const reserved = (room as unknown as Internals)._reservedSeats;
  for (const [sessionId, [, auth, consumed]] of Object.entries(reserved))
    if (auth?.id === playerId && !consumed) delete reserved[sessionId];
  for (const { sessionId } of room.clients.filter(
    ({ auth }) => (auth as Identity | undefined)?.id === playerId,
  ))
    room.kickClient(sessionId, CloseCode.MAY_TRY_RECONNECT);
}

/** A `request` gets its refusal as the reply. A plain `send` has no reply, so it gets a message. */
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

/** Colyseus decodes the start of a frame outside any `try`, and queues replies without limit before a join ends. */
function guardFrames(room: Room): void {
  const internals = room as unknown as Internals;
  const receive = internals._onMessage.bind(room);
  // Colyseus times the limit on messages, and the room's timers, by the system's clock, which can step.
  room.clock['now'] = () => performance.now();
  room.clock.start();
  internals._onMessage = (client, frame) => {
    try {
      // The limit on messages reads this clock, which otherwise moves only with a patch.
      room.clock.tick();
      if (client.state === ClientState.JOINING && frame[0] !== Protocol.JOIN_ROOM)
        client.leave(CloseCode.WITH_ERROR);
      else receive(client, frame);
    } catch {
      client.leave(CloseCode.WITH_ERROR);
    }
  };
}
