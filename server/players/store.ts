import { randomBytes, randomInt } from 'node:crypto';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Queries, Schema } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { findRow } from '../platform/store.ts';
import { guestName, NAME_TAKEN, nameKey } from './names.ts';

export async function insertPlayer(db: Queries, { id, name, bot }: Identity): Promise<void> {
  const now = steadyClock.now();
  await db
    .insertInto('players')
    .values({
      id,
      name,
      name_key: nameKey(name),
      bot: Number(bot),
      generation: 0,
      created_at: now,
      seen_at: now,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function identityOf({
  id,
  name,
  bot,
  login,
}: Pick<Schema['players'], 'id' | 'name' | 'bot' | 'login'>): Identity {
  return { id, name, bot: bot === 1, account: login !== null };
}

export async function findPlayer(db: Queries, id: string): Promise<Identity | undefined> {
  return (await findTokenHolder(db, id))?.player;
}

/** Loads a player with the fields that decide whether their token is valid. */
export async function findTokenHolder(
  db: Queries,
  id: string,
): Promise<{ player: Identity; generation: number; banned: boolean; seenAt: number | null } | undefined> {
  const row = await findRow<Schema['players']>(
    db,
    'select id, name, bot, login, generation, banned_at, seen_at from players where id = $1',
    id,
  );
  if (!row) return undefined;
  const { generation, banned_at, seen_at } = row;
  return { player: identityOf(row), generation, banned: banned_at !== null, seenAt: seen_at };
}

export async function setBanned(db: Queries, id: string, banned: boolean): Promise<void> {
  await db
    .updateTable('players')
    .set({ banned_at: banned ? steadyClock.now() : null })
    .where('id', '=', id)
    .execute();
}

/** Deletes the player, and the rows of other features that belong only to that player. */
export async function deletePlayer(transaction: Queries, id: string): Promise<void> {
  await transaction.deleteFrom('players').where('id', '=', id).execute();
  for (const table of ['ratings', 'rated_seats', 'achievements', 'table_members'] as const)
    await transaction.deleteFrom(table).where('player_id', '=', id).execute();
}

export function markSeen(db: Queries, id: string): Promise<void> {
  return setSeen(db, [id], steadyClock.now());
}

/** Permanently exempts the players from the clean-up of unused guests. */
export function exemptFromCleanUp(db: Queries, ids: string[]): Promise<void> {
  return setSeen(db, ids, null);
}

async function setSeen(db: Queries, ids: string[], at: number | null): Promise<void> {
  if (ids.length === 0) return;
  await db
    .updateTable('players')
    .set({ seen_at: at })
    .where('id', 'in', ids)
    .where('seen_at', 'is not', null)
    .execute();
}

/** Locks the players' rows in order of id, so that two transactions cannot deadlock. */
export async function lockPlayers(transaction: Queries, ids: string[]): Promise<Identity[]> {
  const players: Identity[] = [];
  for (const id of ids.toSorted()) {
    // SQLite has no "for update", but an update that changes nothing takes a lock in both databases.
    const row = await transaction
      .updateTable('players')
      .set((player) => ({ bot: player.ref('bot') }))
      .where('id', '=', id)
      .returning(['id', 'name', 'bot', 'login'])
      .executeTakeFirst();
    if (row) players.push(identityOf(row));
  }
  return players;
}

/** Whether an account other than `ownerId` has this name. */
export async function isNameTaken(db: Queries, name: string, ownerId?: string): Promise<boolean> {
  const row = await db
    .selectFrom('players')
    .select('id')
    .where('login', '=', nameKey(name))
    .executeTakeFirst();
  return row !== undefined && row.id !== ownerId;
}

export async function unusedGuestName(db: Queries): Promise<string> {
  let name = guestName();
  while (await isNameTaken(db, name)) name = `${guestName()} ${randomInt(10_000)}`;
  return name;
}

export async function renameGuest(
  db: Queries,
  by: 'id' | 'name_key',
  value: string,
  name: string,
): Promise<void> {
  await db
    .updateTable('players')
    .set({ name, name_key: nameKey(name) })
    .where(by, '=', value)
    .where('login', 'is', null)
    .execute();
}

/** The key that signs players' tokens. The first server to start creates it. */
export async function signingKey(db: Queries): Promise<Buffer> {
  await db
    .insertInto('secrets')
    .values({ name: 'signing', value: randomBytes(32).toString('hex') })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const { value } = await db
    .selectFrom('secrets')
    .select('value')
    .where('name', '=', 'signing')
    .executeTakeFirstOrThrow();
  return Buffer.from(value, 'hex');
}

const CHANGED = new Refusal('unauthorized', 'The account has just been changed elsewhere. Sign in again.');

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

/** Revokes all tokens and the overlay key. It is refused if the password has changed since `account` was read. */
export async function revokeTokens(
  transaction: Queries,
  account: Account,
  { hash = account.hash, bot }: AccountChange,
): Promise<Account | Refusal> {
  const { id } = account.player;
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

/** Finds the player with this id, or else the account with this name, or else the newest guests with this name. */
export async function findPlayers(db: Queries, id: string, name: string, limit: number): Promise<Identity[]> {
  const players = db.selectFrom('players').select(['id', 'name', 'bot', 'login']);
  for (const [column, value] of [
    ['id', id],
    ['login', nameKey(name)],
    ['name_key', nameKey(name)],
  ] as const) {
    const rows = await players.where(column, '=', value).orderBy('id', 'desc').limit(limit).execute();
    if (rows.length > 0) return rows.map(identityOf);
  }
  return [];
}
