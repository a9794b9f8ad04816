import express, { type Request, type RequestHandler, Router } from 'express';
import { z, type ZodType } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { OPERATOR_HEADER } from '../../shared/protocol/messages.ts';
import { Moderator } from '../operator/moderator.ts';
import type { Services } from '../services.ts';
import type { Callers } from './gate.ts';
import { type ApiParts, guards } from './guards.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { monitorRoutes } from './monitor-routes.ts';
import { refuse, route } from './respond.ts';

const NO_TOKEN = new Refusal('forbidden', 'The server has no LANTERNFALL_OPERATOR_TOKEN, so this is off.');

const reference = z.string().max(500);
const playerSchema = z.strictObject({ player: reference });
const banSchema = playerSchema.extend({ banned: z.boolean().default(true) });
const roomSchema = z.strictObject({ room: reference });
const tournamentSchema = z.strictObject({ tournament: reference });

/** No address is trusted for these, because a proxy on the same machine makes everyone come from loopback. */
export function operatorRoutes(parts: ApiParts & { services: Services }): Router {
  const { callers, services } = parts;
  const { registry } = services.metrics;
  const moderator = new Moderator(services, parts.accounts, parts.director);
  const commanding = [
    operatorOnly(callers),
    guards(parts).needsStore,
    express.json({ limit: MAX_BODY_BYTES, type: () => true }),
  ];
  const command = <T>(format: ZodType<T>, carryOut: (order: T) => Promise<object>): RequestHandler[] => [
    ...commanding,
    route(async (request) => {
      const order = parse(format, request.body);
      return order instanceof Refusal ? order : carryOut(order);
    }),
  ];
  const ban = command(banSchema, ({ player, banned }) => moderator.ban(player, banned));
  const reset = command(playerSchema, ({ player }) => moderator.resetPassword(player));
  const close = command(roomSchema, ({ room }) => moderator.closeRoom(room));
  const end = command(tournamentSchema, ({ tournament }) => moderator.endTournament(tournament));

  return Router()
    .get('/metrics', operatorOnly(callers), async (_request, response) => {
      response.type(registry.contentType).send(await registry.metrics());
    })
    .use('/monitor', operatorOnly(callers, { basic: true }), monitorRoutes(services.node))
    .post('/api/operator/ban', ban)
    .post('/api/operator/reset-password', reset)
    .post('/api/operator/close-room', close)
    .post('/api/operator/end-tournament', end);
}

/** A browser sends Basic credentials by itself, whichever site asks, so only routes that change nothing take them. */
function operatorOnly(callers: Callers, { basic = false } = {}): RequestHandler {
  return async (request, response, next) => {
    response.set('cache-control', 'no-store');
    const offered = request.get(OPERATOR_HEADER) ?? tokenOf(request, basic);
    const refusal = callers.settings.operatorToken ? await callers.checkToken(request, offered) : NO_TOKEN;
    if (!refusal) return next();
    if (refusal.code === 'unauthorized')
      response.set('www-authenticate', basic ? 'Basic realm="Lanternfall", charset="UTF-8"' : 'Bearer');
    refuse(response, refusal);
  };
}

function tokenOf(request: Request, basic: boolean): string | undefined {
  const [, scheme, value] = /^(Bearer|Basic) (.*)/i.exec(request.get('authorization') ?? '') ?? [];
  if (scheme?.toLowerCase() !== 'basic') return value;
  const nameAndPassword = Buffer.from(value, 'base64').toString();
  return basic ? nameAndPassword.slice(nameAndPassword.indexOf(':') + 1) : undefined;
}
