import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { matchMaker } from 'colyseus';
import { Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { ClusterNode } from '../cluster/node.ts';
import { refuse, route } from '../platform/replies.ts';

const READ_ONLY = new Refusal('forbidden', 'The monitor only reads. To close a room: lanternfall close-room');

const NO_LIST = new Refusal('unavailable', 'The list of rooms is in Redis, which is unreachable.');

const roomSchema = z.object({ roomId: z.string().regex(/^[\w-]{1,64}$/, 'Expected the id of a room.') });

const POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

export function monitorRoutes(node: ClusterNode): Router {
  let loading: Promise<Monitor> | undefined;
  const monitor = (): Promise<Monitor> => (loading ??= loadMonitor());

  const rooms = route(async () => (node.outage() ? NO_LIST : (await monitor()).rooms()));
  const room = route(async (request) => {
    const query = parse(roomSchema, request.query);
    return query instanceof Refusal ? query : (await monitor()).room(query.roomId);
  });

  return Router()
    .use(contentSecurityPolicy({ useDefaults: false, directives: POLICY }))
    .get('/', async (request, response) => {
      // The page's relative URLs need a trailing slash. The redirect is relative so that it keeps a proxy's sub-path.
      if (request.originalUrl.split('?')[0].endsWith('/')) response.send((await monitor()).page);
      else response.redirect('monitor/');
    })
    .get('/assets/:file', async (request, response) =>
      response.sendFile(request.params.file, { root: `${(await monitor()).folder}/assets` }),
    )
    .get('/api', rooms)
    .get('/api/room', room)
    .get('/api/room/call', (_request, response) => refuse(response, READ_ONLY));
}

const TOPIC = 'monitoring';

type Endpoint = (context: { query?: object }) => Promise<object>;

/** The read-only parts of Colyseus's monitor. The rest is left out because it can call room methods and edit state. */
interface Monitor {
  page: string;
  folder: string;
  rooms(): Promise<object>;
  room(roomId: string): Promise<object | Refusal>;
}

async function loadMonitor(): Promise<Monitor> {
  const endpoints = (await import('@colyseus/monitor')).monitor() as unknown as Record<string, Endpoint>;
  const folder = join(dirname(createRequire(import.meta.url).resolve('@colyseus/monitor')), 'static');
  const page = await readFile(join(folder, 'index.html'), 'utf8');
  const ask = (name: string, query?: object): Promise<object> => {
    void matchMaker.presence.publish(TOPIC, {});
    return endpoints[name]({ query });
  };
  return {
    // The page links to an external font that it does not use, so the link is removed.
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

/**
 * Rooms can answer the monitor only once its package is imported, so every process imports it when it is first used.
 */
export async function followMonitoring(): Promise<void> {
  await matchMaker.presence.subscribe(TOPIC, () => void import('@colyseus/monitor'));
}
