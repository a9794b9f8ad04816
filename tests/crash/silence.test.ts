import { socketUnder } from '../../server/rooms/internals/outgoing.ts';
import { playMove } from '../support/players.ts';
import { useServer } from '../support/server.ts';
import { until } from '../support/until.ts';

const { server, visitors } = useServer();

test('the server notices a socket that has died silently, and keeps its seat', async () => {
  const { host, friend, seatLink } = await visitors.match({ options: { turnSeconds: 120 } });
  // With no timers, this client never gives the socket up by itself.
  const frozen = await visitors.open(seatLink, {
    ...visitors.platform(host.api.token),
    after: () => () => {},
  });
  // No ping reaches it now, so it says nothing more.
  socketUnder(server.roomOf(friend).clients.get(frozen.room.sessionId).ref).cork();
  host.connection.close();
  await until(() => !friend.state.players[0].connected);

  const back = await visitors.reopen(host);
  await playMove([back, friend]);
  expect([back.seat, friend.state.players[0].connected]).toEqual([0, true]);
});
