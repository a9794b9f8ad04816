import { z } from 'zod';
import { type Mode, type Skill, SKILLS } from '../../shared/game/mode.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import { commitTo } from '../../shared/game/seed.ts';
import { findMode } from '../../shared/modes/registry.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { TableStatus } from '../../shared/protocol/state.ts';
import type { Header } from '../../shared/replay/format.ts';
import { newId, newLink, newSecret } from '../ids.ts';

export interface Seat {
  name: string;
  bot: boolean;
  wins: number;
  /** Who holds the seat, unless the server plays it. */
  playerId?: string;
  /** How well the server plays it. */
  skill?: Skill;
}

/** What a link names. It outlives its matches and its rooms. A change makes a new record, shown once stored. */
export interface Table {
  readonly id: string;
  readonly seatLink: string;
  readonly watchLink: string;
  readonly touchedAt: number;
  readonly hostId: string;
  readonly mode: string;
  readonly settings: unknown;
  readonly listed: boolean;
  readonly seats: readonly (Seat | null)[];
  /** How many matches have begun here. */
  readonly game: number;
  readonly matchId: string;
  /** Stored ahead of its match, so that the commitment stays the same through a restart. */
  readonly nextSecret: string;
}

const requestFormat = z.strictObject({
  mode: z.string(),
  options: z.looseObject({}).default({}),
  seats: z.int().optional(),
  bots: z.array(z.enum(SKILLS)).default([]),
  listed: z.boolean().default(false),
});

export function makeTable(body: unknown, host: Identity): Table | Refusal {
  const request = parse(requestFormat, body);
  if (request instanceof Refusal) return request;
  const mode = findMode(request.mode);
  if (mode instanceof Refusal) return mode;
  const settings = parse(mode.options, request.options, 'bad_options');
  if (settings instanceof Refusal) return settings;

  const { min, max } = mode.seats;
  const count = request.seats ?? Math.min(Math.max(min, request.bots.length + 1), max);
  if (count < min || count > max) {
    return new Refusal('bad_options', `seats: ${mode.id} has ${min === max ? min : `${min} to ${max}`}.`);
  }
  const free = count - 1 - request.bots.length;
  if (free < 0) return new Refusal('bad_options', `bots: there is room for ${count - 1}.`);

  return {
    id: newId(),
    seatLink: newLink(),
    watchLink: newLink(),
    touchedAt: Date.now(),
    hostId: host.id,
    mode: mode.id,
    settings,
    listed: request.listed,
    seats: [seatFor(host), ...Array<null>(free).fill(null), ...request.bots.map(botSeat)],
    game: 0,
    matchId: '',
    nextSecret: newSecret(),
  };
}

export function modeOf(table: Table): Mode {
  return findMode(table.mode) as Mode;
}

/** The seat that the player holds, else the first free one, else −1. */
export function seatAvailableTo({ seats }: Table, playerId: string): number {
  const held = seats.findIndex((seat) => seat?.playerId === playerId);
  return held >= 0 ? held : seats.indexOf(null);
}

export function isSeatedAs(table: Table, seat: number, { id, name }: Identity): boolean {
  return table.seats[seat]?.playerId === id && table.seats[seat].name === name;
}

export function withPlayer(table: Table, seat: number, player: Identity): Table {
  return {
    ...table,
    seats: table.seats.with(seat, { ...seatFor(player), wins: table.seats[seat]?.wins ?? 0 }),
  };
}

export function withResult(table: Table, { winner }: Result): Table {
  return {
    ...table,
    seats: table.seats.map((seat, index) =>
      seat && index === winner ? { ...seat, wins: seat.wins + 1 } : seat,
    ),
  };
}

/** The next match at a full table, and the table once it has begun. */
export function beginMatch(table: Table, contributions: string[]): { header: Header; table: Table } {
  const header = {
    id: newId(),
    mode: table.mode,
    rules: modeOf(table).rulesVersion,
    startedAt: Date.now(),
    settings: table.settings,
    players: table.seats.map((seat) => ({ name: seat!.name, bot: seat!.bot })),
    secret: table.nextSecret,
    contributions,
  };
  return { header, table: { ...table, game: table.game + 1, matchId: header.id, nextSecret: newSecret() } };
}

/** What the stored record alone says, as if nobody were there. */
export function restingStatus(table: Table, result: Result | undefined, time: number): TableStatus {
  return {
    mode: table.mode,
    settings: JSON.stringify(table.settings),
    game: table.game,
    nextCommitment: commitTo(table.nextSecret),
    matchId: table.matchId,
    paused: table.matchId !== '' && !result ? 'players' : '',
    result: result ? JSON.stringify(result) : '',
    viewers: 0,
    clock: time,
    startsAt: time,
    players: table.seats.map((seat) => ({
      name: seat?.name ?? '',
      bot: seat?.bot ?? false,
      wins: seat?.wins ?? 0,
      connected: seat?.skill !== undefined,
      ready: seat?.skill !== undefined,
    })),
  };
}

function seatFor({ id, name, bot }: Identity): Seat {
  return { playerId: id, name, bot, wins: 0 };
}

function botSeat(skill: Skill): Seat {
  return { skill, name: skill[0].toUpperCase() + skill.slice(1), bot: true, wins: 0 };
}
