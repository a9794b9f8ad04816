import { Router } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { withPublicAddress } from '../platform/replies.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import { findRatedMode } from '../ratings/store.ts';
import type { Matchmaker } from './matchmaker.ts';

export function queueRoutes(
  { callers, sockets, asPlayer, needsStore }: RouteHelpers,
  matchmaker: Matchmaker,
): Router {
  const join = asPlayer(async (player, request) => {
    const mode = findRatedMode(String(request.params.mode));
    if (mode instanceof Refusal) return mode;
    return (
      (await sockets.check(request)) ??
      withPublicAddress(await matchmaker.join(mode.id, player, await callers.payerOf(request)), request)
    );
  });
  return Router().post('/queues/:mode/join', needsStore, join);
}
