import { CloseCode, type Room } from 'colyseus';
import type { Identity } from '../../../shared/protocol/messages.ts';

// Colyseus has no public way to cancel a seat reservation, which closing a room or signing a player out needs.

interface Reservations {
  _reservedSeats: Record<string, [options: unknown, auth: Identity | undefined, consumed: boolean]>;
  _reservedSeatTimeouts: Record<string, NodeJS.Timeout>;
  _autoDisposeTimeout: NodeJS.Timeout | undefined;
}

/** Cancels all reservations. While a disconnected room has one, Colyseus keeps the room and lets clients join it. */
export function dropReservations(room: Room): void {
  const internals = room as unknown as Reservations;
  for (const timer of [internals._autoDisposeTimeout, ...Object.values(internals._reservedSeatTimeouts)])
    clearTimeout(timer);
  internals._autoDisposeTimeout = undefined;
  internals._reservedSeats = {};
}

/** Disconnects the room. That throws if the room is still being created, and Colyseus then discards it anyway. */
export function closeWithError(room: Room): void {
  void Promise.resolve()
    .then(() => room.disconnect(CloseCode.WITH_ERROR))
    .catch(() => undefined);
}

/** Closes a player's sockets and cancels their unused reservations. Joining again needs a token that is still valid. */
export function disconnectPlayer(room: Room, playerId: string): void {
  const reserved = (room as unknown as Reservations)._reservedSeats;
  for (const [sessionId, [, auth, consumed]] of Object.entries(reserved))
    if (auth?.id === playerId && !consumed) delete reserved[sessionId];
  for (const { sessionId } of room.clients.filter(
    ({ auth }) => (auth as Identity | undefined)?.id === playerId,
  ))
    room.kickClient(sessionId, CloseCode.MAY_TRY_RECONNECT);
}
