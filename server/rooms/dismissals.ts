import { matchMaker, type Room } from 'colyseus';
import type { SignOut } from '../players/accounts.ts';
import { shutOut } from './guards.ts';
import { TableRoom } from './table-room.ts';

const TOPIC = 'dismissals';

export function announceDismissal(signOut: SignOut): void {
  matchMaker.presence.publish(TOPIC, signOut);
}

/** A socket outlives the token that opened it, so each process closes its own when it hears. */
export async function followDismissals(
  ...holders: { each(visit: (room: Room) => void): void }[]
): Promise<void> {
  await matchMaker.presence.subscribe(TOPIC, ({ playerId, erased }: SignOut) => {
    for (const rooms of holders)
      rooms.each((room) => {
        shutOut(room, playerId);
        if (erased && room instanceof TableRoom) room.erase(playerId);
      });
  });
}
