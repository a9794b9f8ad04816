import { randomBytes, randomInt } from 'node:crypto';
import type { Identity } from '../../shared/protocol/messages.ts';
import { guestName, nameKey } from '../players/names.ts';
import type { Queries, Schema } from './schema.ts';

export async function insertPlayer(db: Queries, { id, name, bot }: Identity): Promise<void> {
  await db
    .insertInto('players')
    .values({ id, name, name_key: nameKey(name), bot: Number(bot), generation: 0, created_at: Date.now() })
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

/** With a `generation`, only if tokens of that generation are still good. */
export async function findPlayer(
  db: Queries,
  id: string,
  generation?: number,
): Promise<Identity | undefined> {
  const row = await db
    .selectFrom('players')
    .select(['id', 'name', 'bot', 'login', 'generation'])
    .where('id', '=', id)
    .executeTakeFirst();
  return row && row.generation === (generation ?? row.generation) ? identityOf(row) : undefined;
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
