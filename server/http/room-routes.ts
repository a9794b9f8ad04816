import { Router } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { newLink } from '../ids.ts';
import { listRooms } from '../rooms/lobby.ts';
import { bestLiveMatch, followedTable, overlayKey } from '../store/broadcasts.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit, limitGuesses } from './limits.ts';
import { reachable, route } from './respond.ts';

/** Links and codes are lower case, so one that was capitalised, spaced or ended with a full stop still works. */
export function tidy(text: unknown): string {
  return String(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^0-9a-z]/g, '');
}

/** The ways to open, find and join rooms. */
export function roomRoutes(parts: ApiParts): Router {
  const { store, desk, operatorToken } = parts;
  const { identify, asPlayer, needsStore } = guards(parts);

  const overlay = asPlayer(async ({ id }) => {
    const fresh = newLink();
    return { key: await store.journal.run((transaction) => overlayKey(transaction, id, fresh)) };
  });
  const follow = route(
    async (request) =>
      (await followedTable(store.queries, tidy(request.params.key))) ??
      new Refusal('not_found', 'No overlay has this address.'),
  );

  return Router()
    .post(
      '/tables',
      limit('new rooms', operatorToken),
      needsStore,
      asPlayer((host, request) => desk.createTable(request.body, host)),
    )
    .post(
      '/links/:link/join',
      route(async (request) =>
        reachable(await desk.join(tidy(request.params.link), await identify(request)), request),
      ),
    )
    .get(
      '/codes/:code',
      limitGuesses('wrong codes'),
      route((request) => desk.resolveCode(tidy(request.params.code))),
    )
    .get(
      '/rooms',
      route(() => listRooms(parts.site)),
    )
    .get(
      '/tv',
      route(async () => ({ watchLink: await bestLiveMatch(store.queries) })),
    )
    .post('/me/overlay', needsStore, overlay)
    .get('/overlays/:key', follow);
}
