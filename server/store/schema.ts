import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, and flags are 0 or 1, because SQLite has neither type. */
export interface Schema {
  secrets: { name: string; value: string };
  players: {
    id: string;
    name: string;
    bot: number;
    created_at: number;
    /** What an account signs in with. A guest has none. */
    login: string | null;
    overlay_key: string | null;
  };
  tables: {
    id: string;
    seat_link: string;
    watch_link: string;
    code: string;
    touched_at: number;
    body: string;
  };
  matches: {
    id: string;
    table_id: string;
    mode: string;
    listed: number;
    /** Rises each time a room takes the match over. Only the latest owner may write. */
    epoch: number;
    started_at: number;
    /** From when spectators may know that it has started. */
    shown_at: number;
    /** How much it deserves the TV page. */
    interest: number;
    setup: string;
    /** Its table as it began, for spectators who see it late. */
    showing: string;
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
  achievements: {
    match_id: string;
    player_id: string;
    mode: string;
    stage: number;
    stars: number;
    score: number;
    public_at: number;
  };
}

export type Queries = Kysely<Schema>;

export interface Database {
  queries: Queries;
  /** Whether other processes can write at the same time, so that reads inside a transaction must lock. */
  shared: boolean;
  close(): Promise<void>;
}
