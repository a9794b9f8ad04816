import { randomBytes } from 'node:crypto';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { Queries } from './schema.ts';

export async function insertPlayer(db: Queries, { id, name, bot }: Identity): Promise<void> {
  await db
    .insertInto('players')
    .values({ id, name, bot: Number(bot), created_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function findPlayer(db: Queries, id: string): Promise<Identity | undefined> {
  const row = await db
    .selectFrom('players')
    .select(['name', 'bot', 'login'])
    .where('id', '=', id)
    .executeTakeFirst();
  return row && { id, name: row.name, bot: row.bot === 1, account: row.login !== null };
}

export async function renamePlayer(db: Queries, id: string, name: string): Promise<void> {
  await db.updateTable('players').set({ name }).where('id', '=', id).execute();
}

/** The key that signs identities. The first server to start makes it. */
export async function signingKey(db: Queries): Promise<Uint8Array> {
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
