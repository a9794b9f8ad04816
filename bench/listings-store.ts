import { sql } from 'kysely';
import { pino } from 'pino';
import { Store } from '../server/platform/store.ts';

export const PLAYERS = 100_000;
export const MATCHES = 1_000_000;

/** Ids that sort by number, and before any that the server makes. */
const idOf = (number: string): string => `printf('%023d', ${number})`;
const counting = (count: number): string =>
  `with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n < ${count - 1})`;

/**
 * Fills a SQLite store with duels, of which two in three are listed and one in three is rated. Half of the players have
 * accounts. `regularId` has played one match in a hundred. The matches have no logs or settings, which no list reads.
 */
export async function fillStore(data: string, regularId: string): Promise<void> {
  const now = Date.now();
  const result = JSON.stringify({ reason: 'score', winner: 0, ranks: [1, 2], scores: [4200, 3100] });
  const time = `${now - 1000 * MATCHES} + 1000 * n`;
  const seated = `case when seat = 0 and n % 100 = 0 then '${regularId}' else ${idOf(`(n + seat * 50021) % ${PLAYERS}`)} end`;
  const seats = `from numbers, (select 0 as seat union all select 1)`;
  const statements = [
    'pragma journal_mode = off',
    'pragma cache_size = -400000',
    `${counting(PLAYERS)} insert into players (id, name, name_key, login, bot, created_at, generation)
      select ${idOf('n')}, 'Player ' || n, 'player ' || n, iif(n % 2, 'player ' || n, null), 0, 0, 0 from numbers`,
    `${counting(MATCHES)} insert into matches
      (id, table_id, mode, listed, epoch, started_at, shown_at, interest, setup, showing, result, finished_at, public_at)
      select ${idOf('n')}, ${idOf('n')}, 'duel', n % 3 < 2, 1, ${time}, ${time}, 1000, '{}', '{}', '${result}', ${time}, ${time}
      from numbers`,
    `${counting(MATCHES)} insert into match_seats (match_id, seat, player_id, name, bot, rank, score)
      select ${idOf('n')}, seat, ${seated}, 'Player', 0, seat + 1, 4200 ${seats}`,
    `insert into ratings (player_id, mode, games, match_id, rival_id, rating, deviation, volatility, change,
        settled_until, rated_at, public_at, replaced_at)
      select player_id, 'duel', row_number() over played, match_id, '', 1000 + (match_id * 7919 + seat) % 1201, 80, 0.06, 8,
        iif(match_id % 5 = 0, ${2 * now}, 0), 0, 0, lead(0) over played
      from match_seats where match_id % 3 = 0 window played as (partition by player_id order by match_id)`,
    `${counting(2 * PLAYERS)} insert into achievements (match_id, player_id, mode, stage, stars, score, public_at)
      select ${idOf('n')}, iif(n < 150, '${regularId}', ${idOf(`n % ${PLAYERS}`)}), 'campaign', 1 + n % 50, 1 + n % 3, n, 0
      from numbers`,
  ];
  const store = await Store.open({ data }, pino({ level: 'silent' }));
  try {
    for (const statement of statements) await sql.raw(statement).execute(store.queries);
  } finally {
    await store.close();
  }
}
