import { Protocol } from 'colyseus';
import { WebSocket } from 'ws';
import { once } from 'node:events';

export function dial(server, { processId, roomId, sessionId }) {
  const socket = new WebSocket(new URL(`${processId}/${roomId}?sessionId=${sessionId}`, server));
  const frames = [];
  socket.on('message', (frame) => frames.push(frame)).on('error', () => {});
  return { socket, frames, closed: new Promise((resolve) => socket.on('close', resolve)) };
}

/** Joins with no SDK, so that a test sees and chooses every byte. */
export async function joinBare({ api, connection }, link = connection.link) {
  const line = dial(api.base, (await api.join(link)).reservation);
  await once(line.socket, 'message');
  line.socket.send(Buffer.of(Protocol.JOIN_ROOM));
  await once(line.socket, 'message');
  return line;
}
