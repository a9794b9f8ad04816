import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { NAME_TAKEN, nameKey } from '../players/names.ts';
import { identityOf, isNameTaken, lockPlayers, renameGuest, unusedGuestName } from './players.ts';
import { heldSeat } from './rated-seats.ts';
import type { Queries } from './schema.ts';

const CHANGED = new Refusal('unauthorized', 'The account has just been changed elsewhere. Sign in again.');
const IN_RATED_GAME = new Refusal('in_play', 'Finish your rated game first.');

export interface Account {
  player: Identity;
  hash: string;
  generation: number;
  banned: boolean;
}

export interface AccountChange {
  hash?: string;
  bot?: true;
  erased?: true;
}

export async function findAccount(
  db: Queries,
  by: 'id' | 'login',
  value: string,
): Promise<Account | undefined> {
  const row = await db.selectFrom('players').selectAll().where(by, '=', value).executeTakeFirst();
  return row?.password
    ? {
        player: identityOf(row),
        hash: row.password,
        generation: row.generation,
        banned: row.banned_at !== null,
      }
    : undefined;
}

/** Gives a guest its sign-in name and password, or renames the account that already has this `hash`. */
export async function nameAccount(
  transaction: Queries,
  id: string,
  name: string,
  hash: string,
): Promise<Account | Refusal> {
  const login = nameKey(name);
  if (await isNameTaken(transaction, name, id)) return NAME_TAKEN;
  const { numUpdatedRows } = await transaction
    .updateTable('players')
    .set({ name, name_key: login, login, password: hash })
    .where('id', '=', id)
    .where((player) => player('password', 'is', null).or('password', '=', hash))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return CHANGED;

  const spare = await unusedGuestName(transaction);
  await renameGuest(transaction, 'name_key', login, spare);
  return (await findAccount(transaction, 'id', id))!;
}

/** Ends every token and the overlay key, unless the password has changed since `account` was read. */
export async function revokeTokens(
  transaction: Queries,
  account: Account,
  { hash = account.hash, bot, erased }: AccountChange,
): Promise<Account | Refusal> {
  const { id } = account.player;
  await lockPlayers(transaction, [id]);
  // Either would otherwise be a way out of a loss.
  if ((bot || erased) && (await heldSeat(transaction, id))) return IN_RATED_GAME;
  const { numUpdatedRows } = await transaction
    .updateTable('players')
    .set((player) => ({
      generation: player('generation', '+', 1),
      overlay_key: null,
      password: hash,
      ...(bot && { bot: 1 }),
    }))
    .where('id', '=', id)
    .where('password', 'in', [account.hash, hash])
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 0n ? CHANGED : (await findAccount(transaction, 'id', id))!;
}
