import { Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { BYTES } from '../budgets.ts';
import { nameFormat } from '../players/names.ts';
import { loadProgress } from '../store/achievements.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { route } from './respond.ts';

const guestFormat = z.strictObject({ name: nameFormat.optional(), bot: z.boolean().default(false) });
const renameFormat = z.strictObject({ name: nameFormat });

export function playerRoutes(parts: ApiParts): Router {
  const { store, identities, gate } = parts;
  const { identify, asPlayer, needsStore } = guards(parts);

  const createGuest = route(async (request) => {
    const guest = parse(guestFormat, request.body ?? {});
    if (guest instanceof Refusal) return guest;
    return parts.budgets.storing(await gate.payerOf(request), BYTES.guest, () =>
      identities.createGuest(guest.name, guest.bot),
    );
  });

  const rename = asPlayer((player, request) => {
    const change = parse(renameFormat, request.body);
    return change instanceof Refusal ? change : identities.rename(player, change.name);
  });

  const progress = asPlayer(async (player, request) => {
    const mode = findMode(String(request.params.mode));
    return mode instanceof Refusal ? mode : { stages: await loadProgress(store.queries, player.id, mode.id) };
  });

  return Router()
    .post('/guests', limit('new guests', gate), needsStore, createGuest)
    .get('/me', route(identify))
    .patch('/me', needsStore, rename)
    .get('/me/progress/:mode', progress);
}
