import type { Request } from 'express';
import { Refusal } from '../../shared/game/refusal.ts';
import { tidy } from '../ids.ts';
import { isMatchLive } from '../store/matches.ts';
import { findTable } from '../store/tables.ts';
import { isMember } from '../tables/seating.ts';
import { type ApiParts, guards } from './guards.ts';

/**
 * Tells whether a request asks for its sender's own seat in a game that is on, or that the server has set up for
 * them. Whatever others at their address do, the limits per address must not cost them that game.
 */
export function returnChecker(parts: ApiParts): (request: Request) => Promise<boolean> {
  const { queries } = parts.store;
  const { identify } = guards(parts);
  const returns = parts.callers.rateLimit('returns to a game');
  return async (request) => {
    const link = /^\/links\/(\w+)\/join$/.exec(request.path)?.[1];
    if (!link) return false;
    const player = await identify(request);
    if (player instanceof Refusal || (await returns.spend(player.id))) return false;
    const table = await findTable(queries, tidy(link));
    if (table?.seatLink !== tidy(link) || !isMember(table, player.id)) return false;
    return table.house.host === null || isMatchLive(queries, table.matchId);
  };
}
