import { socketUnder } from '../../server/rooms/internals/outgoing.ts';
import { playMove } from '../support/players.ts';
import { useServer } from '../support/server.ts';
import { until } from '../support/until.ts';

const { server, visitors } = useServer();

test("the server notices a socket that has died silently, and keeps the player's seat", async () => {
  const { host, friend, seatLink } = await visitors.match({ options: { turnSeconds: 120 } });
  // This client has no timers, so it never closes the socket by itself.
  const frozen = await visitors.open(seatLink, {
    ...visitors.platform(host.api.token),
    after: () => () => {},
  });
  // Pings no longer reach the client, so it sends nothing more.
  socketUnder(server.roomOf(friend).clients.get(frozen.room.sessionId).ref).cork();
  host.connection.close();
  await until(() => !friend.state.players[0].connected);

  const back = await visitors.reopen(host);
  await playMove([back, friend]);
  expect([back.seat, friend.state.players[0].connected]).toEqual([0, true]);
});
