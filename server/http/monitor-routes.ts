import { Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { ClusterNode } from '../cluster/site.ts';
import { loadMonitor, type Monitor } from '../operator/monitor.ts';
import { refuse, route } from './respond.ts';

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

  const rooms = route(async () => (node.trouble() ? NO_LIST : (await monitor()).rooms()));
  const room = route(async (request) => {
    const query = parse(roomSchema, request.query);
    return query instanceof Refusal ? query : (await monitor()).room(query.roomId);
  });

  return Router()
    .use(contentSecurityPolicy({ useDefaults: false, directives: POLICY }))
    .get('/', async (request, response) => {
      // The page names its files from its own address. A relative redirect keeps a proxy's sub-path.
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
