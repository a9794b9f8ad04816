import { type Request, type RequestHandler, Router } from 'express';
import { z, type ZodType } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { BYTES } from '../platform/budgets.ts';
import { KeyedQueue } from '../platform/keyed-queue.ts';
import { route } from '../platform/replies.ts';
import type { Accounts } from './accounts.ts';
import type { Identities } from './identities.ts';
import { nameSchema } from './names.ts';
import { newPasswordSchema, passwordSchema } from './passwords.ts';
import type { RouteHelpers } from './route-helpers.ts';

const guestSchema = z.strictObject({ name: nameSchema.optional(), bot: z.boolean().default(false) });
const guestNameSchema = z.strictObject({ name: nameSchema });

export function guestRoutes(helpers: RouteHelpers, identities: Identities): Router {
  const { callers, budgets, identify, asPlayer, needsStore, limit } = helpers;

  const createGuest = route(async (request) => {
    const guest = parse(guestSchema, request.body ?? {});
    if (guest instanceof Refusal) return guest;
    return budgets.storing(await callers.payerOf(request), BYTES.guest, () =>
      identities.createGuest(guest.name, guest.bot),
    );
  });

  const rename = asPlayer((player, request) => {
    const change = parse(guestNameSchema, request.body);
    return change instanceof Refusal ? change : identities.rename(player, change.name);
  });

  return Router()
    .post('/guests', limit('new guests'), needsStore, createGuest)
    .get('/me', route(identify))
    .patch('/me', needsStore, rename);
}

type Handle = (request: Request) => Promise<object>;

const confirmSchema = z.strictObject({ password: passwordSchema });
const signInSchema = confirmSchema.extend({ name: z.string().max(200), deviceKey: z.string().optional() });
const registerSchema = z.strictObject({ name: nameSchema, password: newPasswordSchema });
const renameSchema = confirmSchema.extend({ name: nameSchema });
const changeSchema = confirmSchema.extend({ newPassword: newPasswordSchema });

/** The refusal codes that do not count as a wrong password. */
const TEMPORARY_CODES = ['rate_limited', 'server_full', 'unavailable'];

export function accountRoutes(helpers: RouteHelpers, accounts: Accounts): Router {
  const { callers, identify, asPlayer, needsStore, limit } = helpers;
  const limited = [limit('password checks'), needsStore];
  const wrongPasswords = callers.rateLimit('wrong passwords');
  const turns = new KeyedQueue();

  /** Checks one password at a time for each address, so that one address cannot fill the hashing queue. */
  const hashing = (handle: Handle): RequestHandler[] => [
    ...limited,
    route((request) => turns.run(callers.addressOf(request), () => handle(request))),
  ];

  /** Counts each attempt as a wrong password in advance, and refunds it on success or on a temporary refusal. */
  const guessing = (handle: Handle): RequestHandler[] =>
    hashing(async (request) => {
      const address = callers.addressOf(request);
      const answer = (await wrongPasswords.spend(address)) ?? (await handle(request));
      if (!(answer instanceof Refusal) || TEMPORARY_CODES.includes(answer.code))
        await wrongPasswords.refund(address);
      return answer;
    });

  const withBody =
    <T>(schema: ZodType<T>, handle: (player: Identity, body: T) => Promise<object>): Handle =>
    async (request) => {
      const player = await identify(request);
      if (player instanceof Refusal) return player;
      const body = parse(schema, request.body);
      return body instanceof Refusal ? body : handle(player, body);
    };

  const signIn: Handle = async (request) => {
    const body = parse(signInSchema, request.body);
    return body instanceof Refusal ? body : accounts.signIn(body, callers.addressOf(request));
  };
  const signOut = asPlayer((player) => accounts.signOutEverywhere(player));
  const register = withBody(registerSchema, (guest, body) =>
    accounts.register(guest, body.name, body.password),
  );
  const rename = withBody(renameSchema, (player, body) => accounts.rename(player, body.name, body.password));
  const changePassword = withBody(changeSchema, (player, body) =>
    accounts.changePassword(player, body.password, body.newPassword),
  );
  const becomeBot = withBody(confirmSchema, (player, body) => accounts.becomeBot(player, body.password));
  const remove = withBody(confirmSchema, (player, body) => accounts.delete(player, body.password));

  return Router()
    .post('/sessions', guessing(signIn))
    .delete('/me/sessions', needsStore, signOut)
    .post('/me/account', hashing(register))
    .patch('/me/account', guessing(rename))
    .delete('/me/account', guessing(remove))
    .put('/me/password', guessing(changePassword))
    .post('/me/bot', guessing(becomeBot));
}
