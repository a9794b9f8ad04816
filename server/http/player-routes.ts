import { Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { BYTES } from '../budgets.ts';
import { nameSchema } from '../players/names.ts';
import { loadProgress } from '../store/achievements.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { route } from './respond.ts';

const guestSchema = z.strictObject({ name: nameSchema.optional(), bot: z.boolean().default(false) });
const renameSchema = z.strictObject({ name: nameSchema });

export function playerRoutes(parts: ApiParts): Router {
  const { store, identities, callers } = parts;
  const { identify, asPlayer, needsStore } = guards(parts);

  const createGuest = route(async (request) => {
    const guest = parse(guestSchema, request.body ?? {});
    if (guest instanceof Refusal) return guest;
    return parts.budgets.storing(await callers.payerOf(request), BYTES.guest, () =>
      identities.createGuest(guest.name, guest.bot),
    );
  });

  const rename = asPlayer((player, request) => {
    const change = parse(renameSchema, request.body);
    return change instanceof Refusal ? change : identities.rename(player, change.name);
  });

  const progress = asPlayer(async (player, request) => {
    const mode = findMode(String(request.params.mode));
    return mode instanceof Refusal ? mode : { stages: await loadProgress(store.queries, player.id, mode.id) };
  });

  return Router()
    .post('/guests', limit('new guests', callers), needsStore, createGuest)
    .get('/me', route(identify))
    .patch('/me', needsStore, rename)
    .get('/me/progress/:mode', progress);
}
