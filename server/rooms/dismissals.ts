import { matchMaker } from 'colyseus';
import type { Dismissal } from '../players/accounts.ts';
import { shutOut } from './guards.ts';
import { PlayRoom } from './play-room.ts';

const TOPIC = 'dismissals';

export function announceDismissal(dismissal: Dismissal): void {
  matchMaker.presence.publish(TOPIC, dismissal);
}

/** A socket outlives the token that opened it, so each process closes its own when it hears. */
export async function followDismissals(): Promise<void> {
  await matchMaker.presence.subscribe(TOPIC, (dismissal: Dismissal) => void dismiss(dismissal));
}

async function dismiss({ playerId, erased }: Dismissal): Promise<void> {
  for (const { roomId } of [...(await matchMaker.query())]) {
    const room = matchMaker.getLocalRoomById(roomId);
    if (room) shutOut(room, playerId);
    if (erased && room instanceof PlayRoom) room.eraseName(playerId);
  }
}
