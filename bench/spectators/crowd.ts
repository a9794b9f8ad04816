// The spectators, in a process of their own. They decode nothing, so they do the same work for either server.
import { once } from 'node:events';
import { Protocol } from '@colyseus/sdk';
import { WebSocket } from 'ws';
import { orThrow } from '../../server/cli/game-flags.ts';
import { until } from '../../tests/support/until.ts';
import { serveCalls } from '../harness/child.ts';
import { dial } from '../harness/light-client.ts';
import { apiWith, openMany } from '../harness/players.ts';
import { AS_OPERATOR } from '../harness/servers.ts';

interface Spectator {
  socket: WebSocket;
  patches: number;
}

export type CrowdCalls = {
  /** Connects the spectators through a watch link, or straight to `url` if there is no link. */
  gather(url: string, count: number, link?: string): Promise<void>;
  /** Waits until every spectator has `least` new patches. Returns the total count and the first spectator's frames. */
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
      const api = apiWith(url, AS_OPERATOR);
      crowd = await openMany(count, async (index) => {
        if (!link) return connect(index, (onFrame) => new WebSocket(url).on('message', onFrame), 'open');
        const { reservation } = orThrow(await api.join(link));
        // Wait for the first state, because an earlier move would arrive as part of it and not as a patch.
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
