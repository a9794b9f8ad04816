import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { matchMaker } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';

const TOPIC = 'monitoring';

type Endpoint = (context: { query?: object }) => Promise<object>;

/** The parts of Colyseus's monitor that only read. The rest can call any method of a room, and edit its state. */
export interface Monitor {
  page: string;
  folder: string;
  rooms(): Promise<object>;
  room(roomId: string): Promise<object | Refusal>;
}

export async function loadMonitor(): Promise<Monitor> {
  const endpoints = (await import('@colyseus/monitor')).monitor() as unknown as Record<string, Endpoint>;
  const folder = join(dirname(createRequire(import.meta.url).resolve('@colyseus/monitor')), 'static');
  const page = await readFile(join(folder, 'index.html'), 'utf8');
  const ask = (name: string, query?: object): Promise<object> => {
    void matchMaker.presence.publish(TOPIC, {});
    return endpoints[name]({ query });
  };
  return {
    // It links to a font on another site, and draws nothing with it.
    page: page.replace(/<link href="https:[^>]*>/, ''),
    folder,
    rooms: () => ask('monitor-api-rooms'),
    async room(roomId) {
      const answer = await ask('monitor-api-room', { roomId });
      return !answer || answer instanceof Response
        ? new Refusal('not_found', 'No room has this id.')
        : answer;
    },
  };
}

/** Loading the monitor is what teaches rooms to answer it, so every process does once anyone looks. */
export async function followMonitoring(): Promise<void> {
  await matchMaker.presence.subscribe(TOPIC, () => void import('@colyseus/monitor'));
}
