import { Refusal } from '../../shared/game/refusal.ts';
import { announceClosure } from '../operator/closures.ts';
import type { Directory } from '../rooms/directory.ts';
import type { Usher } from '../rooms/usher.ts';
import type { Services } from '../services.ts';
import { closeTable } from '../store/closing.ts';
import { loadTable } from '../store/tables.ts';
import type { Floor } from './referee.ts';

export function floorOf({ store, log }: Services, directory: Directory, usher: Usher): Floor {
  return {
    isOpen: (tableId) => directory.isServed(tableId),
    hasSpace: () => !directory.isFull,
    call: (tableId, call) =>
      usher.call(tableId, call).then(
        (answer) => (answer instanceof Refusal ? undefined : answer),
        // A room can close between being found and being called. The next beat calls again.
        (error: unknown) => void log.warn({ err: error, tableId }, "A tournament's table did not answer."),
      ),
    async close(tableId) {
      if (!(await loadTable(store.queries, tableId)).closed)
        await store.writes.run((transaction) => closeTable(transaction, tableId, 'abandon'));
      announceClosure(tableId);
    },
  };
}
