// boardgame.io's own client keeps a Redux store. This sends the same Socket.IO packets, and keeps only the state.
import { EventEmitter, once } from 'node:events';
import { WebSocket } from 'ws';
import { newSecret } from '../../server/platform/ids.ts';
import { Random } from '../../shared/game/random.ts';
import { duel, type DuelView } from '../../shared/modes/duel.ts';
import { anyLegalMove, type Duel } from '../harness/duels.ts';
import { openMany } from '../harness/players.ts';

const PACKET = { open: '0', ping: '2', pong: '3', connect: `40/${duel.id},`, event: `42/${duel.id},` };

interface State {
  G: DuelView;
  _stateID: number;
}

interface Player {
  socket: WebSocket;
  events: EventEmitter;
  playerID: string;
  credentials: string;
  /** The match's state when the player joined. */
  state: State;
}

export function openPeerDuels(url: string, count: number): Promise<Duel[]> {
  const random = new Random(newSecret(), 'moves');
  return openMany(count, async () => {
    const { matchID } = await post<{ matchID: string }>(url, 'create', { numPlayers: 2 });
    const players = [await join(url, matchID), await join(url, matchID)];
    let { state } = players[0];
    return {
      async move() {
        const { G, _stateID } = state;
        const { socket, playerID, credentials } = players[G.turn];
        const payload = { type: 'swap', args: [anyLegalMove(G, random)], playerID, credentials };
        const sentAt = performance.now();
        emit(socket, 'update', { type: 'MAKE_MOVE', payload }, _stateID, matchID, playerID);
        const updates = await Promise.all(players.map(({ events }) => once(events, 'update')));
        state = updates[0][1] as State;
        if (state.G.n !== G.n + 1) throw new Error('boardgame.io refused a move.');
        return performance.now() - sentAt;
      },
      async close() {
        for (const { socket } of players) socket.close();
        await Promise.all(players.map(({ socket }) => once(socket, 'close')));
      },
    };
  });
}

async function join(url: string, matchID: string): Promise<Player> {
  const { playerID, playerCredentials: credentials } = await post<Record<string, string>>(
    url,
    `${matchID}/join`,
    { playerName: 'Guest' },
  );
  const events = new EventEmitter();
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`);
  socket.on('error', (error) => events.emit('error', error));
  socket.on('message', (frame: Buffer) => {
    const text = frame.toString();
    if (text.startsWith(PACKET.event))
      events.emit(...(JSON.parse(text.slice(PACKET.event.length)) as [string, ...unknown[]]));
    else if (text === PACKET.ping) socket.send(PACKET.pong);
    else if (text.startsWith(PACKET.open)) socket.send(PACKET.connect);
    else if (text.startsWith(PACKET.connect)) emit(socket, 'sync', matchID, playerID, credentials, 2);
  });
  const [, { state }] = (await once(events, 'sync')) as [string, { state: State }];
  return { socket, events, playerID, credentials, state };
}

function emit(socket: WebSocket, ...event: unknown[]): void {
  socket.send(PACKET.event + JSON.stringify(event));
}

async function post<T>(url: string, path: string, body: object): Promise<T> {
  const response = await fetch(`${url}/games/${duel.id}/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`boardgame.io refused "${path}": ${await response.text()}`);
  return (await response.json()) as T;
}
