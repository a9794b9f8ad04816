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
  /** The skill of the server's bot in this seat. It is undefined for any other player. */
  skill?: Skill;
}

/** The part of a table that spectators may see. Each match stores a copy for delayed spectators. */
export interface TableSnapshot {
  readonly mode: string;
  readonly settings: unknown;
  /** The table's own settings, such as its host and spectator delay. `settings` holds the mode's options. */
  readonly house: TableSettings;
  readonly seats: readonly (Seat | null)[];
  /** How many matches have begun here. */
  readonly game: number;
  /** The id of the latest match. It is reset to '' when the players or the settings change. */
  readonly matchId: string;
}

/** The state of a table that non-members may see, starting at the time `from`. */
export interface PublicState extends Omit<TableSnapshot, 'settings'>, Pick<Table, 'kicked'> {
  readonly from: number;
}

/** The record that a link refers to. It outlives its matches and rooms. A change creates a new object. */
export interface Table extends TableSnapshot {
  readonly id: string;
  readonly seatLink: string;
  readonly watchLink: string;
  /** A short code that can be typed instead of the seat link. */
  readonly code: string;
  readonly touchedAt: number;
  readonly kicked: readonly string[];
  readonly pausedByHost: boolean;
  /** Set once the table is permanently closed, after which its links no longer work. */
  readonly closed?: true;
  /** The priority of the table's games for the TV page. Games between people have 1000, and rated games more. */
  readonly interest?: number;
  /** The deadline for a rated game to begin. After it, the table closes and its players can queue again. */
  readonly beginBy?: number;
  /** When the last result becomes public. No later event is shown before then, even if the delay is shortened. */
  readonly withheldUntil: number;
  /** Under a spectator delay, the current public state followed by the states that are still withheld. */
  readonly timeline?: readonly PublicState[];
  /** The next match's secret. It is stored in advance so that its seed commitment survives a restart. */
  readonly nextSecret: string;
}

/** Limits the size of a table's record. Beyond it, spectators miss some changes, but never see one early. */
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

/** Builds the table that a request describes, with the requesting player as its host. */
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

/** Replaces the seats. This starts a new series, so it resets the wins and clears the last match. */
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

/** The values to store for a match that ends now: its result, when that becomes public, and the updated table. */
export function finishedNow(
  before: Table,
  result: Result,
): { result: Result; publicAt: number; table: Table } {
  const now = steadyClock.now();
  const publicAt = publicFrom(before, now);
  const after = { ...withResult(before, result), withheldUntil: publicAt };
  return { result, publicAt, table: withChange(before, after, now) };
}

/**
 * Returns the record to store for a change made at `now`. Its timeline hides the change from non-members until the
 * spectator delay has passed. Nothing is delayed before the first game, so that players can be invited.
 */
export function withChange(before: Table, after: Table, now: number): Table {
  const changed = { ...after, touchedAt: now, timeline: undefined };
  // `after` has the same timeline as `before`, unless a deleted account's name has just been erased from it.
  const states = after.timeline ?? publicStatesOf(before);
  const from = Math.max(publicFrom(after, now), states.at(-1)!.from);
  if (after.game === 0 || from <= now) return changed;

  const kept = states.slice(states.indexOf(stateAt(states, now)));
  const differs = !isDeepStrictEqual(publicStateOf(after, kept.at(-1)!.from), kept.at(-1));
  return {
    ...changed,
    timeline: differs ? [...kept.slice(0, MAX_TIMELINE - 1), publicStateOf(after, from)] : kept,
  };
}

export function publicStatesOf(table: Table): readonly PublicState[] {
  return table.timeline ?? [publicStateOf(table, 0)];
}

/** Returns the state that applies at `now`. The states must be in order of time. */
export function stateAt<T extends { from: number }>(states: readonly T[], now: number): T {
  return states.findLast(({ from }) => from <= now) ?? states[0];
}

function publicStateOf({ mode, house, seats, game, matchId, kicked }: Table, from: number): PublicState {
  // The full kicked and muted lists can be long, and only kicked players who still have a seat matter here.
  const seated = kicked.filter((id) => seatOf({ seats }, id) >= 0);
  return { from, mode, house: { ...house, muted: [] }, seats, game, matchId, kicked: seated };
}

/** When spectators may first see an event that happens at the table at `time`. */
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

/** The seat of a person who plays alone or against the server's bots. A tournament game never counts as solo. */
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

/** Creates a bot's seat, with the first name of Medium, Medium 2 and so on that none of `others` has. */
export function botSeat(skill: Skill, others: Seat[]): Seat {
  let name = botName(skill);
  for (let number = 2; others.some((seat) => seat.name === name); number++)
    name = `${botName(skill)} ${number}`;
  return { id: newLink(), skill, name, bot: true, wins: 0 };
}

/** Returns the next match's header, and the table as it is once that match begins, with its free seats moved last. */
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

/** The status that follows from the stored record alone, as if no player were connected. */
export function storedStatus(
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
