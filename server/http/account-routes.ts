import { type RequestHandler, Router } from 'express';
import { z, type ZodType } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { nameFormat } from '../players/names.ts';
import { newPasswordFormat, passwordFormat } from '../players/passwords.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit, limitWrongPasswords } from './limits.ts';
import { route } from './respond.ts';

const confirmFormat = z.strictObject({ password: passwordFormat });
const signInFormat = confirmFormat.extend({ name: z.string().max(200), deviceKey: z.string().optional() });
const registerFormat = z.strictObject({ name: nameFormat, password: newPasswordFormat });
const renameFormat = confirmFormat.extend({ name: nameFormat });
const changeFormat = confirmFormat.extend({ newPassword: newPasswordFormat });

export function accountRoutes(parts: ApiParts): Router {
  const { accounts, gate } = parts;
  const { asPlayer, needsStore } = guards(parts);
  const hashing = [limit('password checks', gate), needsStore];
  const guessing = [...hashing, limitWrongPasswords(gate)];

  const withBody = <T>(
    format: ZodType<T>,
    handle: (player: Identity, body: T) => Promise<object>,
  ): RequestHandler =>
    asPlayer((player, request) => {
      const body = parse(format, request.body);
      return body instanceof Refusal ? body : handle(player, body);
    });

  const signIn = route(async (request) => {
    const body = parse(signInFormat, request.body);
    return body instanceof Refusal ? body : accounts.signIn(body, gate.addressOf(request));
  });
  const signOut = asPlayer((player) => accounts.signOutEverywhere(player));
  const register = withBody(registerFormat, (guest, body) =>
    accounts.register(guest, body.name, body.password),
  );
  const rename = withBody(renameFormat, (player, body) => accounts.rename(player, body.name, body.password));
  const changePassword = withBody(changeFormat, (player, body) =>
    accounts.changePassword(player, body.password, body.newPassword),
  );
  const becomeBot = withBody(confirmFormat, (player, body) => accounts.becomeBot(player, body.password));
  const remove = withBody(confirmFormat, (player, body) => accounts.delete(player, body.password));

  return Router()
    .post('/sessions', guessing, signIn)
    .delete('/me/sessions', needsStore, signOut)
    .post('/me/account', hashing, register)
    .patch('/me/account', guessing, rename)
    .delete('/me/account', guessing, remove)
    .put('/me/password', guessing, changePassword)
    .post('/me/bot', guessing, becomeBot);
}
