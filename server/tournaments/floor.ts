import { Refusal } from '../../shared/game/refusal.ts';
import type { Directory } from '../rooms/directory.ts';
import type { Usher } from '../rooms/usher.ts';
import type { Floor } from './referee.ts';

export function floorOf(directory: Directory, usher: Usher): Floor {
  return {
    isOpen: (tableId) => directory.isServed(tableId),
    hasSpace: () => !directory.isFull,
    call: (tableId, call) =>
      usher.call(tableId, call).then(
        (answer) => (answer instanceof Refusal ? undefined : answer),
        // A room can close between being found and being called.
        () => undefined,
      ),
  };
}
