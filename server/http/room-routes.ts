import { type Request, Router } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { newLink, tidy } from '../ids.ts';
import { BANNED } from '../players/identities.ts';
import { listRooms } from '../rooms/lobby.ts';
import { bestLiveMatch, followedTable, overlayKey } from '../store/broadcasts.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { reachable, route } from './respond.ts';

/** The ways to open, find and join rooms. */
export function roomRoutes(parts: ApiParts, isReturn: (request: Request) => Promise<boolean>): Router {
  const { store, desk, callers, sockets } = parts;
  const { identify, asPlayer, needsStore } = guards(parts);

  const overlay = asPlayer(async ({ id }) => {
    const fresh = newLink();
    return { key: await store.writes.run((transaction) => overlayKey(transaction, id, fresh)) };
  });
  const follow = route(
    async (request) =>
      (await followedTable(store.queries, tidy(request.params.key))) ??
      new Refusal('not_found', 'No overlay has this address.'),
  );

  const join = route(async (request) => {
    const crowded = await sockets.check(request);
    if (crowded && !(await isReturn(request))) return crowded;
    const player = await identify(request);
    return player === BANNED
      ? player
      : reachable(
          await desk.join(tidy(request.params.link), player, await callers.payerOf(request)),
          request,
        );
  });

  const wrongCodes = callers.rateLimit('wrong codes');
  const code = route(async (request) => {
    const found = await desk.resolveCode(tidy(request.params.code));
    return (await wrongCodes.judge(callers.addressOf(request), !(found instanceof Refusal))) ?? found;
  });

  return Router()
    .post(
      '/tables',
      limit('new rooms', callers),
      needsStore,
      asPlayer(async (host, request) => desk.createTable(request.body, host, await callers.payerOf(request))),
    )
    .post('/links/:link/join', join)
    .get('/codes/:code', code)
    .get(
      '/rooms',
      route(() => listRooms(parts.node)),
    )
    .get(
      '/tv',
      route(async () => ({ watchLink: await bestLiveMatch(store.queries) })),
    )
    .post('/me/overlay', needsStore, overlay)
    .get('/overlays/:key', follow);
}
