import express, { type Request, type RequestHandler, Router } from 'express';
import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Identities } from '../players/identities.ts';
import { nameFormat } from '../players/names.ts';
import type { FrontDesk } from '../rooms/front-desk.ts';
import type { Store } from '../store/store.ts';
import { limit, MAX_BODY_BYTES } from './limits.ts';
import { matchRoutes } from './match-routes.ts';
import { NOT_SAVING, refuse, route } from './respond.ts';

const guestFormat = z.strictObject({ name: nameFormat.optional(), bot: z.boolean().default(false) });
const renameFormat = z.strictObject({ name: nameFormat });

export interface ApiParts {
  store: Store;
  identities: Identities;
  desk: FrontDesk;
  operatorToken?: string;
}

export function apiRoutes({ store, identities, desk, operatorToken }: ApiParts): Router {
  const identify = (request: Request): Promise<Identity | Refusal> =>
    identities.identify(request.get('authorization')?.replace(/^Bearer /i, ''));

  const asPlayer = (handle: (player: Identity, body: unknown) => Promise<object> | Refusal): RequestHandler =>
    route(async (request) => {
      const player = await identify(request);
      return player instanceof Refusal ? player : handle(player, request.body);
    });

  const needsStore: RequestHandler = (_request, response, next) =>
    store.journal.stalled ? refuse(response, NOT_SAVING) : next();

  const createGuest = route(async (request) => {
    const guest = parse(guestFormat, request.body ?? {});
    return guest instanceof Refusal ? guest : identities.createGuest(guest.name, guest.bot);
  });

  const rename = asPlayer((player, body) => {
    const change = parse(renameFormat, body);
    return change instanceof Refusal ? change : identities.rename(player, change.name);
  });

  // Links are lower case, so one that a keyboard or a chat program capitalised still works.
  const join = route((request) =>
    desk.join(
      String(request.params.link)
        .toLowerCase()
        .replace(/[^0-9a-z]/g, ''),
      () => identify(request),
    ),
  );

  return Router()
    .use(limit('requests', operatorToken), express.json({ limit: MAX_BODY_BYTES, type: () => true }))
    .post('/guests', limit('new guests', operatorToken), needsStore, createGuest)
    .get('/me', route(identify))
    .patch('/me', needsStore, rename)
    .post(
      '/tables',
      limit('new rooms', operatorToken),
      needsStore,
      asPlayer((host, body) => desk.createTable(body, host)),
    )
    .post('/links/:link/join', join)
    .use('/matches', matchRoutes(store));
}
