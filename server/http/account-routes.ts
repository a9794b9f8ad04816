import { Router, type Request, type RequestHandler } from 'express';
import { z, type ZodType } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { KeyedQueue } from '../keyed-queue.ts';
import { nameFormat } from '../players/names.ts';
import { newPasswordFormat, passwordFormat } from '../players/passwords.ts';
import { type ApiParts, guards } from './guards.ts';
import { limit } from './limits.ts';
import { route } from './respond.ts';

type Handle = (request: Request) => Promise<object>;

const confirmFormat = z.strictObject({ password: passwordFormat });
const signInFormat = confirmFormat.extend({ name: z.string().max(200), deviceKey: z.string().optional() });
const registerFormat = z.strictObject({ name: nameFormat, password: newPasswordFormat });
const renameFormat = confirmFormat.extend({ name: nameFormat });
const changeFormat = confirmFormat.extend({ newPassword: newPasswordFormat });

/** The refusals that say nothing about a password. */
const PUT_OFF = ['rate_limited', 'server_full', 'unavailable'];

export function accountRoutes(parts: ApiParts): Router {
  const { accounts, gate } = parts;
  const { identify, asPlayer, needsStore } = guards(parts);
  const limited = [limit('password checks', gate), needsStore];
  const wrongPasswords = gate.allowance('wrong passwords');
  const turns = new KeyedQueue();

  /** An address has one password checked at a time, so it cannot keep other addresses waiting behind it. */
  const hashing = (handle: Handle): RequestHandler[] => [
    ...limited,
    route((request) => turns.run(gate.addressOf(request), () => handle(request))),
  ];

  /** Each try is paid for first, and refunded if it passed or was put off. */
  const guessing = (handle: Handle): RequestHandler[] =>
    hashing(async (request) => {
      const address = gate.addressOf(request);
      const answer = (await wrongPasswords.spend(address)) ?? (await handle(request));
      if (!(answer instanceof Refusal) || PUT_OFF.includes(answer.code)) await wrongPasswords.refund(address);
      return answer;
    });

  const withBody =
    <T>(format: ZodType<T>, handle: (player: Identity, body: T) => Promise<object>): Handle =>
    async (request) => {
      const player = await identify(request);
      if (player instanceof Refusal) return player;
      const body = parse(format, request.body);
      return body instanceof Refusal ? body : handle(player, body);
    };

  const signIn: Handle = async (request) => {
    const body = parse(signInFormat, request.body);
    return body instanceof Refusal ? body : accounts.signIn(body, gate.addressOf(request));
  };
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
    .post('/sessions', guessing(signIn))
    .delete('/me/sessions', needsStore, signOut)
    .post('/me/account', hashing(register))
    .patch('/me/account', guessing(rename))
    .delete('/me/account', guessing(remove))
    .put('/me/password', guessing(changePassword))
    .post('/me/bot', guessing(becomeBot));
}
