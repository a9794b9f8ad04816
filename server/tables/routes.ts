import { type Request, Router } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { ClusterNode } from '../cluster/node.ts';
import { newLink, normaliseKey } from '../platform/ids.ts';
import { route, withPublicAddress } from '../platform/replies.ts';
import { BANNED } from '../players/identities.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { bestLiveMatch, followedTable, overlayKey } from './listings.ts';
import { listRooms } from './lobby.ts';
import { isMatchLive } from './match-store.ts';
import { loadProgress } from './progress.ts';
import { isMember } from './seating.ts';
import type { TableService } from './table-service.ts';
import { findTable } from './table-store.ts';

/** The routes that create, find and join rooms. */
export function tableRoutes(
  helpers: RouteHelpers,
  tables: TableService,
  node: ClusterNode,
  isReturn: (request: Request) => Promise<boolean>,
): Router {
  const { store, callers, sockets, identify, asPlayer, needsStore, limit } = helpers;

  const progress = asPlayer(async (player, request) => {
    const mode = findMode(String(request.params.mode));
    return mode instanceof Refusal ? mode : { stages: await loadProgress(store.queries, player.id, mode.id) };
  });

  const overlay = asPlayer(async ({ id }) => {
    const fresh = newLink();
    return { key: await store.writes.run((transaction) => overlayKey(transaction, id, fresh)) };
  });
  const follow = route(
    async (request) =>
      (await followedTable(store.queries, normaliseKey(request.params.key))) ??
      new Refusal('not_found', 'No overlay has this address.'),
  );

  const join = route(async (request) => {
    const crowded = await sockets.check(request);
    if (crowded && !(await isReturn(request))) return crowded;
    const player = await identify(request);
    return player === BANNED
      ? player
      : withPublicAddress(
          await tables.join(normaliseKey(request.params.link), player, await callers.payerOf(request)),
          request,
        );
  });

  const wrongCodes = callers.rateLimit('wrong codes');
  const code = route(async (request) => {
    const found = await tables.resolveCode(normaliseKey(request.params.code));
    return (await wrongCodes.checkGuess(callers.addressOf(request), !(found instanceof Refusal))) ?? found;
  });

  return Router()
    .post(
      '/tables',
      limit('new rooms'),
      needsStore,
      asPlayer(async (host, request) =>
        tables.createTable(request.body, host, await callers.payerOf(request)),
      ),
    )
    .post('/links/:link/join', join)
    .get('/codes/:code', code)
    .get(
      '/rooms',
      route(() => listRooms(node)),
    )
    .get(
      '/tv',
      route(async () => ({ watchLink: await bestLiveMatch(store.queries) })),
    )
    .get('/me/progress/:mode', progress)
    .post('/me/overlay', needsStore, overlay)
    .get('/overlays/:key', follow);
}

/**
 * Returns a check for whether a request rejoins the sender's own seat, in a live match or at a table that the server
 * set up. Such requests may exceed the per-address limits, so that others on a network cannot make a player forfeit.
 */
export function rejoinChecker({
  store: { queries },
  callers,
  identify,
}: RouteHelpers): (request: Request) => Promise<boolean> {
  const returns = callers.rateLimit('returns to a game');
  return async (request) => {
    const link = /^\/links\/(\w+)\/join$/.exec(request.path)?.[1];
    if (!link) return false;
    const player = await identify(request);
    if (player instanceof Refusal || (await returns.spend(player.id))) return false;
    const table = await findTable(queries, normaliseKey(link));
    if (table?.seatLink !== normaliseKey(link) || !isMember(table, player.id)) return false;
    return table.house.host === null || isMatchLive(queries, table.matchId);
  };
}
