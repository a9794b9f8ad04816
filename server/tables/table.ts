import { isDeepStrictEqual } from 'node:util';
import type { Mode, Skill } from '../../shared/game/mode.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import { commitTo } from '../../shared/game/seed.ts';
import { seriesWinner } from '../../shared/game/series.ts';
import { findMode } from '../../shared/modes/registry.ts';
import { type Lineup, tableRequestSchema, type TableSettings } from '../../shared/protocol/hosting.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import type { Header } from '../../shared/replay/format.ts';
import { newCode, newId, newLink, newSecret } from '../platform/ids.ts';
import { steadyClock } from '../platform/steady-clock.ts';
import { botName } from '../players/names.ts';

export interface Seat extends Pick<Identity, 'id' | 'name' | 'bot'> {
  wins: number;
  /** How well the server plays this seat, if it does. */
  skill?: Skill;
}

/** What spectators may see of a table. Each match stores a copy, for those who watch it late. */
export interface TableSnapshot {
  readonly mode: string;
  readonly settings: unknown;
  readonly house: TableSettings;
  readonly seats: readonly (Seat | null)[];
  /** How many matches have begun here. */
  readonly game: number;
  /** The latest match, until the players or the settings change. */
  readonly matchId: string;
}

/** A table as anyone without a seat may know it, from a time on. */
export interface PublicState extends Omit<TableSnapshot, 'settings'>, Pick<Table, 'kicked'> {
  readonly from: number;
}

/** What a link names. It outlives its matches and its rooms. A change makes a new record, shown once stored. */
export interface Table extends TableSnapshot {
  readonly id: string;
  readonly seatLink: string;
  readonly watchLink: string;
  /** A short stand-in for the seat link. */
  readonly code: string;
  readonly touchedAt: number;
  readonly kicked: readonly string[];
  readonly pausedByHost: boolean;
  /** For good: its links lead nowhere. */
  readonly closed?: true;
  /** How much its games deserve the TV page. People's games count 1000, and rated ones more. */
  readonly interest?: number;
  /** When a rated table closes, and its players are free again, if its game has not begun. */
  readonly beginBy?: number;
  /** When spectators learn how the last match ended. A shorter delay shows them nothing later before then. */
  readonly withheldUntil: number;
  /** Under a spectator delay: the table as outsiders know it now, and then the changes that they have yet to see. */
  readonly timeline?: readonly PublicState[];
  /** Stored ahead of its match, so that the commitment stays the same through a restart. */
  readonly nextSecret: string;
}

/** Bounds a table's record. Past it, outsiders skip some changes, and never see one early. */
const MAX_TIMELINE = 8;

/** A table with nobody at it. */
export function emptyTable(lineup: Lineup, house: Partial<TableSettings> = {}): Table | Refusal {
  const blank = { host: null, hosted: false, rated: false, locked: false, accountsOnly: false, muted: [] };
  return withLineup(
    {
      id: newId(),
      seatLink: newLink(),
      watchLink: newLink(),
      code: newCode(),
      touchedAt: steadyClock.now(),
      kicked: [],
      pausedByHost: false,
      withheldUntil: 0,
      nextSecret: newSecret(),
      game: 0,
      seats: [],
      house: { ...blank, ...house },
    },
    lineup,
  );
}

/** The table that a visitor asks for, with them as its host. */
export function requestedTable(body: unknown, host: Identity): Table | Refusal {
  const request = parse(tableRequestSchema, body);
  if (request instanceof Refusal) return request;
  const { bots, hosted } = request;
  const seats = request.seats ?? (bots.length > 0 ? bots.length + 1 : undefined);
  const table = emptyTable({ ...request, seats }, { host: { id: host.id, name: host.name }, hosted });
  if (table instanceof Refusal) return table;
  const free = table.seats.length - 1 - bots.length;
  if (free < 0) return new Refusal('bad_options', `bots: there is room for ${table.seats.length - 1}.`);
  const botSeats: Seat[] = [];
  for (const skill of bots) botSeats.push(botSeat(skill, botSeats));
  return { ...table, seats: [seatFor(host), ...Array<null>(free).fill(null), ...botSeats] };
}

type Unset = Omit<Table, keyof TableSnapshot> &
  Pick<Table, 'seats' | 'game'> & { house: Omit<TableSettings, keyof Lineup> };

export function withLineup(table: Unset, lineup: Lineup): Table | Refusal {
  const { options, bestOf, delaySeconds, listed } = lineup;
  const mode = findMode(lineup.mode);
  if (mode instanceof Refusal) return mode;
  const settings = parse(mode.options, options, 'bad_options');
  if (settings instanceof Refusal) return settings;

  const { min, max } = mode.seats;
  const taken = occupied(table);
  const count = lineup.seats ?? min;
  if (count < min || count > max)
    return new Refusal('bad_options', `seats: ${mode.id} has ${min === max ? min : `${min} to ${max}`}.`);
  if (count < taken.length)
    return new Refusal('bad_options', `seats: ${taken.length} are taken. Free some first.`);
  const house = { ...table.house, options, bestOf, delaySeconds, listed };
  return { ...table, mode: mode.id, settings, house, matchId: '', seats: padded(taken, count) };
}

/** New company starts a new series, and puts the last game's board away. */
export function withSeats<T extends Pick<TableSnapshot, 'seats' | 'matchId'>>(
  table: T,
  seats: Table['seats'],
): T {
  return { ...table, matchId: '', seats: seats.map((seat) => seat && { ...seat, wins: 0 }) };
}

export function withResult<T extends TableSnapshot>(table: T, { winner }: Result): T {
  return {
    ...table,
    seats: table.seats.map((seat, index) =>
      seat && index === winner ? { ...seat, wins: seat.wins + 1 } : seat,
    ),
  };
}

/** What is stored of a match that ends now: its result, when that is public, and the table after it. */
export function concluded(before: Table, result: Result): { result: Result; publicAt: number; table: Table } {
  const now = steadyClock.now();
  const publicAt = publicFrom(before, now);
  const after = { ...withResult(before, result), withheldUntil: publicAt };
  return { result, publicAt, table: withChange(before, after, now) };
}

/**
 * The record to store for a change at `now`, which keeps the change from outsiders until the spectator delay is over.
 * Before the first game nothing is held back, so that people can be invited.
 */
export function withChange(before: Table, after: Table, now: number): Table {
  const changed = { ...after, touchedAt: now, timeline: undefined };
  // The two have the same timeline, unless a deleted account's name has just been taken out of it.
  const states = after.timeline ?? publicStatesOf(before);
  const from = Math.max(publicFrom(after, now), states.at(-1)!.from);
  if (after.game === 0 || from <= now) return changed;

  const kept = states.slice(states.indexOf(stateAt(states, now)));
  const isNews = !isDeepStrictEqual(publicStateOf(after, kept.at(-1)!.from), kept.at(-1));
  return {
    ...changed,
    timeline: isNews ? [...kept.slice(0, MAX_TIMELINE - 1), publicStateOf(after, from)] : kept,
  };
}

export function publicStatesOf(table: Table): readonly PublicState[] {
  return table.timeline ?? [publicStateOf(table, 0)];
}

/** The one of these, oldest first, that holds at `now`. */
export function stateAt<T extends { from: number }>(states: readonly T[], now: number): T {
  return states.findLast(({ from }) => from <= now) ?? states[0];
}

function publicStateOf({ mode, house, seats, game, matchId, kicked }: Table, from: number): PublicState {
  // The full lists are long, and say nothing about the seats.
  const seated = kicked.filter((id) => seatOf({ seats }, id) >= 0);
  return { from, mode, house: { ...house, muted: [] }, seats, game, matchId, kicked: seated };
}

/** From when spectators may know of what happens at the table at `time`. */
export function publicFrom({ house, withheldUntil }: Table, time: number): number {
  return Math.max(time + 1000 * house.delaySeconds, withheldUntil);
}

export function modeOf({ mode }: Pick<TableSnapshot, 'mode'>): Mode {
  return findMode(mode) as Mode;
}

export function occupied({ seats }: Pick<TableSnapshot, 'seats'>): Seat[] {
  return seats.filter((seat) => seat !== null);
}

/** The seats that the server does not play. */
export function people(table: Pick<TableSnapshot, 'seats'>): Seat[] {
  return occupied(table).filter(({ skill }) => !skill);
}

/** The seat of a person who plays alone or against the server's bots. In a tournament, others wait for the game. */
export function soloSeatOf(table: TableSnapshot): number | undefined {
  const seated = people(table);
  return seated.length === 1 && !table.house.fixture ? table.seats.indexOf(seated[0]) : undefined;
}

/** The player's seat, or −1. */
export function seatOf({ seats }: Pick<TableSnapshot, 'seats'>, playerId: string): number {
  return seats.findIndex((seat) => seat?.id === playerId);
}

/** Whether the latest match counts toward ratings. A rematch does not. */
export function isRated({ house, game }: TableSnapshot): boolean {
  return house.rated && game === 1;
}

export function seatFor({ id, name, bot }: Identity): Seat {
  return { id, name, bot, wins: 0 };
}

/** Its name is the first of Medium, Medium 2… that nobody in its `company` has. */
export function botSeat(skill: Skill, company: Seat[]): Seat {
  let name = botName(skill);
  for (let number = 2; company.some((seat) => seat.name === name); number++)
    name = `${botName(skill)} ${number}`;
  return { id: newLink(), skill, name, bot: true, wins: 0 };
}

/** The next match between those who are seated, and the table once it has begun, with its free seats last. */
export function beginMatch(table: Table, contributions: string[]): { header: Header; table: Table } {
  const newSeries = seriesWinner(table.house.bestOf, table.seats) >= 0;
  const players = occupied(table).map((seat) => (newSeries ? { ...seat, wins: 0 } : seat));
  const header = {
    id: newId(),
    mode: table.mode,
    rules: modeOf(table).rulesVersion,
    startedAt: steadyClock.now(),
    settings: table.settings,
    players: players.map(({ name, bot }) => ({ name, bot })),
    secret: table.nextSecret,
    contributions,
  };
  const seats = padded(players, table.seats.length);
  return {
    header,
    table: {
      ...table,
      seats,
      game: table.game + 1,
      matchId: header.id,
      nextSecret: newSecret(),
      pausedByHost: false,
    },
  };
}

/** What the stored record alone says, as if nobody were there. */
export function restingStatus(
  table: TableSnapshot & Partial<Pick<Table, 'nextSecret' | 'kicked'>>,
  result: Result | undefined,
  time: number,
): TableStatus {
  return {
    mode: table.mode,
    settings: JSON.stringify(table.settings),
    house: JSON.stringify(table.house),
    game: table.game,
    nextCommitment: table.nextSecret ? commitTo(table.nextSecret) : '',
    matchId: table.matchId,
    paused: table.matchId !== '' && !result ? 'players' : '',
    result: result ? JSON.stringify(result) : '',
    solo: soloSeatOf(table) !== undefined,
    viewers: 0,
    clock: time,
    startsAt: time,
    players: table.seats.map((seat) => ({
      id: seat?.id ?? '',
      name: seat?.name ?? '',
      bot: seat?.bot ?? false,
      wins: seat?.wins ?? 0,
      connected: seat?.skill !== undefined,
      kicked: seat !== null && !!table.kicked?.includes(seat.id),
      ready: seat?.skill !== undefined,
    })),
  };
}

function padded(seats: Seat[], count: number): Table['seats'] {
  return Array.from({ length: count }, (_, index) => seats[index] ?? null);
}
