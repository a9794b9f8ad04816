import { matchMaker } from 'colyseus';
import type { Directory } from '../rooms/directory.ts';

const TOPIC = 'closures';

/** For a table that the store already holds as closed. */
export function announceClosure(tableId: string): void {
  void matchMaker.presence.publish(TOPIC, { tableId });
}

export async function followClosures(directory: Directory): Promise<void> {
  await matchMaker.presence.subscribe(TOPIC, ({ tableId }: { tableId: string }) => {
    directory.each((room) => room.tableId === tableId && room.shut());
  });
}
