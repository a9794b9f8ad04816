// The spectators suite's crowd. It decodes nothing, so that it takes as little from one server as from the other.
import { once } from 'node:events';
import { Protocol } from '@colyseus/sdk';
import { WebSocket } from 'ws';
import { orThrow } from '../server/cli/game-flags.ts';
import { until } from '../tests/support/until.ts';
import { serveCalls } from './child.ts';
import { dial } from './light-client.ts';
import { openMany, visitor } from './players.ts';

interface Spectator {
  socket: WebSocket;
  patches: number;
}

export type CrowdCalls = {
  /** Without a link, it connects to the address itself. */
  gather(url: string, count: number, link?: string): Promise<void>;
  /** Waits until each has had this many more patches. Gives how many they had in all, and the first one's. */
  receive(least: number): Promise<{ delivered: number; frames: Buffer[] }>;
  leave(): Promise<void>;
};

function crowdCalls(): CrowdCalls {
  let crowd: Spectator[] = [];
  let frames: Buffer[] = [];

  async function connect(
    index: number,
    open: (onFrame: (frame: Buffer) => void) => WebSocket,
    ready: 'open' | 'state',
  ): Promise<Spectator> {
    const socket = open((frame) => {
      if (frame[0] === Protocol.ROOM_STATE) socket.emit('state');
      if (frame[0] !== Protocol.ROOM_STATE_PATCH) return;
      spectator.patches++;
      if (index === 0) frames.push(frame);
    });
    const spectator = { socket, patches: 0 };
    await once(socket, ready);
    return spectator;
  }

  return {
    async gather(url, count, link) {
      const { api } = visitor(url);
      crowd = await openMany(count, async (index) => {
        if (!link) return connect(index, (onFrame) => new WebSocket(url).on('message', onFrame), 'open');
        const { reservation } = orThrow(await api.join(link));
        // A move made before its first state would reach it as no patch.
        return connect(index, (onFrame) => dial(url, reservation, onFrame), 'state');
      });
    },

    async receive(least) {
      await until(() => crowd.every(({ patches }) => patches >= least));
      const received = { delivered: crowd.reduce((sum, { patches }) => sum + patches, 0), frames };
      for (const spectator of crowd) spectator.patches = 0;
      frames = [];
      return received;
    },

    async leave() {
      if (crowd.some(({ socket }) => socket.readyState !== WebSocket.OPEN))
        throw new Error('A spectator lost its connection.');
      for (const { socket } of crowd) socket.close();
      await Promise.all(crowd.map(({ socket }) => once(socket, 'close')));
    },
  };
}

serveCalls(crowdCalls());
