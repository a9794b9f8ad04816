import type { Kysely } from 'kysely';

/** Times are milliseconds since 1970, and flags are 0 or 1, because SQLite has neither type. */
export interface Schema {
  secrets: { name: string; value: string };
  players: {
    id: string;
    name: string;
    bot: number;
    created_at: number;
    /** The name as `nameKey` normalises it for comparison. */
    name_key: string;
    /** The normalised name that an account signs in with. It is null for a guest. */
    login: string | null;
    password: string | null;
    /** Incremented to revoke all of the player's tokens. */
    generation: number;
    overlay_key: string | null;
    banned_at: number | null;
    /** When the player's token was last used, to within a day. Null exempts the player from the clean-up. */
    seen_at: number | null;
  };
  /** The tables that have stored each player's name, so that it can be erased when the account is deleted. */
  table_members: {
    player_id: string;
    table_id: string;
    /** Set while the table counts toward this player's limit on open rooms. */
    opened_at: number | null;
  };
  /** A player has at most one row, which limits them to one rated game at a time. */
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
    /** The `public_at` of the player's next rating in this mode. */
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
    /** When the clean-up found that a match or a tournament refers to the table, and so kept it. */
    kept_at: number | null;
  };
  matches: {
    id: string;
    table_id: string;
    mode: string;
    listed: number;
    /** Incremented each time a room takes over the match. Only the room with the latest epoch may write. */
    epoch: number;
    started_at: number;
    /** When spectators may first see that the match has started. */
    shown_at: number;
    /** The match's priority for the TV page, which shows the highest. */
    interest: number;
    setup: string;
    /** A `TableSnapshot` from the start of the match, as JSON, for delayed spectators. */
    showing: string;
    result: string | null;
    /** The time of day. A match's own clock leaves out pauses, so this does not give its length. */
    finished_at: number | null;
    /** When the result and the seed's secret become public. */
    public_at: number | null;
    /** Set while a solo game is suspended, with no room open, until its player rejoins. */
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
  /** Only part of a log may be here, with the rest in `packed_entries`. `loadMatch` reads both. */
  entries: { match_id: string; seq: number; stored_at: number; body: string };
  /** Consecutive entries of a match, compressed into one row and deleted from `entries`. */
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
    /** The number of facts in the tournament's log. An append succeeds only if this is still the expected number. */
    facts: number;
    /** Whether the scheduler needs to check the tournament for work that is due. */
    active: number;
  };
  /** A row holds the facts that were appended together. `seq` is the number of facts before them. */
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
