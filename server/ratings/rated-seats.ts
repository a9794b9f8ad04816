import { Refusal } from '../../shared/game/refusal.ts';
import type { Queries } from '../platform/schema.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { lockPlayers } from '../players/store.ts';
import { occupied, type Table } from '../tables/table.ts';

export const PAIR_GAMES_A_DAY = 10;
const DAY_MS = 24 * 60 * 60_000;
/** The `held_until` of a seat whose game has begun. Storing the game's result frees the seat. */
const UNTIL_FINISHED = Number.MAX_SAFE_INTEGER;

/** Finds the seat that the player holds in a rated game. A player can hold only one at a time. */
export function heldSeat(
  db: Queries,
  playerId: string,
): Promise<{ tableId: string; seatLink: string } | undefined> {
  return db
    .selectFrom('rated_seats')
    .innerJoin('tables', 'tables.id', 'table_id')
    .select(['table_id as tableId', 'seat_link as seatLink'])
    .where('player_id', '=', playerId)
    .where('held_until', '>', steadyClock.now())
    .executeTakeFirst();
}

/** Refuses a player who is in a rated game, so that deleting the account or making it a bot cannot avoid a loss. */
export async function checkNoRatedGame(db: Queries, playerId: string): Promise<Refusal | undefined> {
  return (await heldSeat(db, playerId)) && new Refusal('in_play', 'Finish your rated game first.');
}

/** Returns the opponents with whom the player has reached the daily limit of rated games, counted over all modes. */
export async function cappedRivals(db: Queries, playerId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('ratings')
    .select('rival_id')
    .where('player_id', '=', playerId)
    .where('rated_at', '>', steadyClock.now() - DAY_MS)
    .groupBy('rival_id')
    .having(({ fn }) => fn.countAll(), '>=', PAIR_GAMES_A_DAY)
    .execute();
  return rows.map((row) => row.rival_id);
}

/** Reserves both rated seats until the table's `beginBy`, or neither. Returns the players who cannot be seated. */
export async function holdSeats(transaction: Queries, table: Table): Promise<string[]> {
  const ids = occupied(table).map(({ id }) => id);
  const players = await lockPlayers(transaction, ids);
  const barred: string[] = [];
  for (const id of ids) {
    const seat = await heldSeat(transaction, id);
    const isPerson = players.some((player) => player.id === id && !player.bot);
    if (!isPerson || (seat && seat.tableId !== table.id)) barred.push(id);
  }
  if (barred.length > 0) return barred;
  if ((await cappedRivals(transaction, ids[0])).includes(ids[1])) return ids;

  const hold = { table_id: table.id, held_until: table.beginBy! };
  await transaction
    .insertInto('rated_seats')
    .values(ids.map((id) => ({ player_id: id, ...hold })))
    .onConflict((conflict) => conflict.column('player_id').doUpdateSet(hold))
    .execute();
  return [];
}

/** Holds the seats until the game ends. If a hold expired and its player moved to another table, they stay there. */
export async function keepSeats(transaction: Queries, table: Table): Promise<void> {
  const ids = occupied(table).map(({ id }) => id);
  await lockPlayers(transaction, ids);
  await transaction
    .updateTable('rated_seats')
    .set({ held_until: UNTIL_FINISHED })
    .where('player_id', 'in', ids)
    .where('table_id', '=', table.id)
    .execute();
}

/** Frees the table's rated seats, and returns whether the table still held both. */
export async function releaseSeats(transaction: Queries, table: Table): Promise<boolean> {
  const ids = occupied(table).map(({ id }) => id);
  await lockPlayers(transaction, ids);
  const { numDeletedRows } = await transaction
    .deleteFrom('rated_seats')
    .where('player_id', 'in', ids)
    .where('table_id', '=', table.id)
    .executeTakeFirstOrThrow();
  return numDeletedRows === 2n;
}
