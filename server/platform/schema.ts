import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, and flags are 0 or 1, because SQLite has neither type. */
export interface Schema {
  secrets: { name: string; value: string };
  players: {
    id: string;
    name: string;
    bot: number;
    created_at: number;
    /** The name without its case and form. */
    name_key: string;
    /** What an account signs in with. A guest has none. */
    login: string | null;
    password: string | null;
    /** Rises to end every token. */
    generation: number;
    overlay_key: string | null;
    banned_at: number | null;
    /** When their token was last used, to within a day. Those whom the clean-up must leave alone have none. */
    seen_at: number | null;
  };
  /** Each table that has held a player's name, so that it can be erased. */
  table_members: {
    player_id: string;
    table_id: string;
    /** Set while the table counts toward the rooms that this player has opened. */
    opened_at: number | null;
  };
  /** A player has one row at most, and so one rated game. */
  rated_seats: { player_id: string; table_id: string; held_until: number };
  /** A player's rating after each rated game. */
  ratings: {
    player_id: string;
    mode: string;
    games: number;
    match_id: string;
    rival_id: string;
    rating: number;
    deviation: number;
    volatility: number;
    change: number;
    settled_until: number;
    rated_at: number;
    public_at: number;
    /** The next one's `public_at`. */
    replaced_at: number | null;
  };
  tables: {
    id: string;
    seat_link: string;
    watch_link: string;
    code: string;
    touched_at: number;
    body: string;
    closed_at: number | null;
    /** When the clean-up found that something needs it. */
    kept_at: number | null;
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
    /** Set while it is a solo game that waits for its player, with no room open. */
    suspended_at: number | null;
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
  /** A run of a match's entries, compressed. They are no longer in `entries`. */
  packed_entries: { match_id: string; first_seq: number; body: Uint8Array };
  achievements: {
    match_id: string;
    player_id: string;
    mode: string;
    stage: number;
    stars: number;
    score: number;
    public_at: number;
  };
  tournaments: {
    id: string;
    join_key: string;
    organiser_id: string;
    settings: string;
    /** The length of its log, on which each addition is conditional. */
    facts: number;
    /** Whether it may have something to do without being asked. */
    active: number;
  };
  /** A row holds the facts that were added together, and `seq` counts those before them. */
  tournament_facts: { tournament_id: string; seq: number; body: string };
  tournament_tables: { tournament_id: string; table_id: string };
  /** The live processes of a cluster. */
  processes: { id: string; beats: number };
  leases: { name: string; process_id: string };
}

export type Queries = Kysely<Schema>;

export interface Database {
  queries: Queries;
  /** Whether other processes can write at the same time, so that reads inside a transaction must lock. */
  shared: boolean;
  close(): Promise<void>;
}
