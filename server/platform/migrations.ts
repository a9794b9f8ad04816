import { type Kysely, sql } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import type { Queries } from './schema.ts';

/** Never edit a released migration; add a new one. Each must run unchanged on SQLite and PostgreSQL. */
const STATEMENTS: Record<string, string[]> = {
  '0001': [
    'create table secrets (name text primary key, value text not null)',
    `create table players (
      id text primary key,
      name text not null,
      bot integer not null,
      created_at bigint not null,
      name_key text not null,
      login text unique,
      password text,
      generation integer not null,
      overlay_key text unique)`,
    'create index player_names on players (name_key)',
    'create table table_members (player_id text not null, table_id text not null, primary key (player_id, table_id))',
    'create table rated_seats (player_id text primary key, table_id text not null, held_until bigint not null)',
    `create table ratings (
      player_id text not null,
      mode text not null,
      games integer not null,
      match_id text not null,
      rival_id text not null,
      rating double precision not null,
      deviation double precision not null,
      volatility double precision not null,
      change integer not null,
      settled_until bigint not null,
      rated_at bigint not null,
      public_at bigint not null,
      replaced_at bigint,
      primary key (player_id, mode, games),
      unique (match_id, player_id))`,
    'create index recent_ratings on ratings (player_id, rated_at)',
    'create index leaders on ratings (mode, rating, settled_until) where replaced_at is null',
    'create index replaced_ratings on ratings (mode, replaced_at) where replaced_at is not null',
    `create table tables (
      id text primary key,
      seat_link text not null unique,
      watch_link text not null unique,
      code text not null unique,
      touched_at bigint not null,
      body text not null)`,
    `create table matches (
      id text primary key,
      table_id text not null,
      mode text not null,
      listed integer not null,
      epoch integer not null,
      started_at bigint not null,
      shown_at bigint not null,
      interest integer not null,
      setup text not null,
      showing text not null,
      result text,
      finished_at bigint,
      public_at bigint)`,
    'create index live_matches on matches (listed, id) where result is null',
    'create index finished_matches on matches (listed, id) where result is not null',
    'create index withheld_matches on matches (public_at)',
    'create index table_matches on matches (table_id, id)',
    `create table match_seats (
      match_id text not null,
      seat integer not null,
      player_id text,
      name text not null,
      bot integer not null,
      rank integer,
      score bigint,
      primary key (match_id, seat))`,
    'create index player_matches on match_seats (player_id, match_id)',
    `create table entries (
      match_id text not null,
      seq integer not null,
      stored_at bigint not null,
      body text not null,
      primary key (match_id, seq))`,
    `create table achievements (
      match_id text primary key,
      player_id text not null,
      mode text not null,
      stage integer not null,
      stars integer not null,
      score bigint not null,
      public_at bigint not null)`,
    'create index player_achievements on achievements (player_id, mode, stage)',
    `create table tournaments (
      id text primary key,
      join_key text not null,
      organiser_id text not null,
      settings text not null,
      facts integer not null,
      active integer not null)`,
    'create index active_tournaments on tournaments (active, id)',
    `create table tournament_facts (
      tournament_id text not null,
      seq integer not null,
      body text not null,
      primary key (tournament_id, seq))`,
    `create table tournament_tables (
      tournament_id text not null,
      table_id text not null,
      primary key (tournament_id, table_id))`,
  ],
  '0002': [
    'create table processes (id text primary key, beats bigint not null)',
    `create table leases (
      name text primary key,
      process_id text not null references processes (id) on delete cascade)`,
  ],
  '0003': [
    'alter table players add column banned_at bigint',
    'alter table players add column seen_at bigint',
    'create index idle_players on players (seen_at) where seen_at is not null',
    'alter table tables add column closed_at bigint',
    'alter table tables add column kept_at bigint',
    'create index idle_tables on tables (touched_at) where kept_at is null',
    'alter table table_members add column opened_at bigint',
    'create index opened_tables on table_members (player_id, opened_at, table_id) where opened_at is not null',
    'create index members_of_tables on table_members (table_id)',
    'create index fixtures on tournament_tables (table_id)',
    'create index organisers on tournaments (organiser_id)',
  ],
  '0004': [
    'alter table matches add column suspended_at bigint',
    'create index running_matches on matches (listed, id) where result is null and suspended_at is null',
    'create index suspended_matches on matches (suspended_at) where suspended_at is not null',
    'drop index live_matches',
    'create index high_scores on achievements (mode, stage, score desc, public_at)',
    `create table packed_entries (
      match_id text not null,
      first_seq integer not null,
      body bytea not null,
      primary key (match_id, first_seq))`,
  ],
};

function migrationOf(statements: string[]): Migration {
  return {
    async up(db: Kysely<unknown>) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  };
}

export async function migrate(db: Queries): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(STATEMENTS).map(([name, list]) => [name, migrationOf(list)]),
  );
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(migrations) },
  }).migrateToLatest();
  if (!error) return;

  const newer = /previously executed migration (\S+) is missing/.exec((error as Error).message);
  if (!newer) throw error as Error;
  throw new Error(
    `The database was written by a newer Lanternfall (it has format version ${Number(newer[1])}, and this release ` +
      `knows up to ${Object.keys(STATEMENTS).length}). Upgrade Lanternfall, or restore an older backup.`,
  );
}
