import express, { type RequestHandler, Router } from 'express';
import { z, type ZodType } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { operatorOnly } from '../platform/callers.ts';
import { MAX_BODY_BYTES } from '../platform/rate-limits.ts';
import { route } from '../platform/replies.ts';
import type { RouteHelpers } from '../players/route-helpers.ts';
import type { Moderator } from './moderator.ts';

const reference = z.string().max(500);
const playerSchema = z.strictObject({ player: reference });
const banSchema = playerSchema.extend({ banned: z.boolean().default(true) });
const roomSchema = z.strictObject({ room: reference });
const tournamentSchema = z.strictObject({ tournament: reference });

export function moderationRoutes({ callers, needsStore }: RouteHelpers, moderator: Moderator): Router {
  const middleware = [
    operatorOnly(callers),
    needsStore,
    express.json({ limit: MAX_BODY_BYTES, type: () => true }),
  ];
  const command = <T>(schema: ZodType<T>, carryOut: (order: T) => Promise<object>): RequestHandler[] => [
    ...middleware,
    route(async (request) => {
      const order = parse(schema, request.body);
      return order instanceof Refusal ? order : carryOut(order);
    }),
  ];
  const ban = command(banSchema, ({ player, banned }) => moderator.ban(player, banned));
  const reset = command(playerSchema, ({ player }) => moderator.resetPassword(player));
  const close = command(roomSchema, ({ room }) => moderator.closeRoom(room));
  const end = command(tournamentSchema, ({ tournament }) => moderator.endTournament(tournament));

  return Router()
    .post('/api/operator/ban', ban)
    .post('/api/operator/reset-password', reset)
    .post('/api/operator/close-room', close)
    .post('/api/operator/end-tournament', end);
}
