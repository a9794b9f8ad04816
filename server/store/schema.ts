import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, and flags are 0 or 1, because SQLite has neither type. */
export interface Schema {
  secrets: { name: string; value: string };
  players: { id: string; name: string; bot: number; created_at: number };
  tables: { id: string; seat_link: string; watch_link: string; touched_at: number; body: string };
  matches: {
    id: string;
    table_id: string;
    mode: string;
    listed: number;
    /** Rises each time a room takes the match over. Only the latest owner may write. */
    epoch: number;
    started_at: number;
    setup: string;
    result: string | null;
    finished_at: number | null;
    /** From when anyone may see the result and the secret. */
    public_at: number | null;
  };
  match_seats: {
    match_id: string;
    seat: number;
    player_id: string | null;
    name: string;
    bot: number;
    rank: number | null;
    score: number | null;
  };
  entries: { match_id: string; seq: number; stored_at: number; body: string };
}

export type Queries = Kysely<Schema>;

export interface Database {
  queries: Queries;
  /** Whether other processes can write at the same time, so that reads inside a transaction must lock. */
  shared: boolean;
  close(): Promise<void>;
}
