import { matchMaker } from 'colyseus';
import type { Directory } from '../rooms/directory.ts';
import type { PlayRoom } from '../rooms/play-room.ts';
import type { CallAnswer } from '../tables/fixture.ts';
import type { Floor } from './referee.ts';

export function floorOf(directory: Directory, maxRooms: number): Floor {
  return {
    isOpen: (tableId) => directory.has('play', tableId),
    hasSpace: () => directory.size < maxRooms,
    call: (tableId, call) =>
      directory
        .open('play', tableId)
        .then(
          ({ roomId }) =>
            matchMaker.remoteRoomCall<PlayRoom>(roomId, 'answerCall', [call]) as Promise<CallAnswer>,
        )
        // A room can close between being found and being called.
        .catch(() => undefined),
  };
}
