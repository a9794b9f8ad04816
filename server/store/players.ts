import { randomBytes, randomInt } from 'node:crypto';
import type { Identity } from '../../shared/protocol/messages.ts';
import { guestName, nameKey } from '../players/names.ts';
import { steadyClock } from '../steady-clock.ts';
import { findRow } from './plain.ts';
import type { Queries, Schema } from './schema.ts';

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

/** A player, with what decides whether a token of theirs is good. */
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

export function markSeen(db: Queries, id: string): Promise<void> {
  return setSeen(db, [id], steadyClock.now());
}

/** Puts them out of the clean-up's reach for good. */
export function keepPlayers(db: Queries, ids: string[]): Promise<void> {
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

/** Locks them in order of id, so that two transactions cannot each hold one that the other wants. */
export async function lockPlayers(transaction: Queries, ids: string[]): Promise<Identity[]> {
  const players: Identity[] = [];
  for (const id of ids.toSorted()) {
    // SQLite has no "for update", and a write that changes nothing locks on both.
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

/** The key that signs identities. The first server to start makes it. */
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
