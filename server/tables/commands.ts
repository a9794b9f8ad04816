import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { hex256 } from '../../shared/game/seed.ts';
import { awaitsHost, type Fixture, hostActionSchema } from '../../shared/protocol/hosting.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { bytesOf } from '../platform/budgets.ts';
import { afterHostAction, checkHost, withHost } from './hosting.ts';
import type { Answer, LiveTable } from './live-table.ts';
import {
  checkEntry,
  IN_PLAY,
  isMember,
  NO_SEAT_YET,
  withErased,
  withName,
  withoutKicked,
  withoutPlayer,
  withPlayer,
} from './seating.ts';
import { modeOf, occupied, people, seatOf, type Table } from './table.ts';

// These functions handle the commands other than moves. They all run as tasks in the table's queue.

const readySchema = z.strictObject({ game: z.int(), contribution: hex256 });

const TOO_MANY_BOTS = new Refusal(
  'server_full',
  'The server is running all the games between bots that it can. Try again soon.',
);

export function seatPlayer(live: LiveTable, player: Identity): Answer | Refusal {
  const { table } = live;
  if (isMember(table, player.id)) return change(live, withName(table, player));
  return checkEntry(table, player) ?? change(live, live.playing ? NO_SEAT_YET : withPlayer(table, player));
}

export async function getReady(live: LiveTable, playerId: string, payload: unknown): Answer {
  const ready = parse(readySchema, payload);
  if (ready instanceof Refusal) return ready;
  if (live.playing || ready.game !== live.table.game + 1)
    return new Refusal('stale', 'That is not the next game.');
  const refusal = checkBudgets(live, playerId);
  if (refusal) return refusal;
  if (!live.attendance.contribute(playerId, ready.contribution))
    return new Refusal('already_ready', 'This seat has already contributed.');
  await change(live, withoutKicked(live.table));
  if (!live.playing) live.refresh();
  return undefined;
}

/** Gives up a seat between games. */
export function leaveTable(live: LiveTable, playerId: string): Answer | Refusal {
  if (!live.table.house.host || modeOf(live.table).seats.max === 1)
    return new Refusal('forbidden', 'The seats at this table are fixed.');
  return live.playing ? IN_PLAY : change(live, withoutPlayer(withoutHost(live, playerId), playerId));
}

export async function runHostAction(live: LiveTable, host: Identity, payload: unknown): Answer {
  const playerId = host.id;
  const action = parse(hostActionSchema, payload);
  if (action instanceof Refusal) return action;
  const refusal = checkHost(live.table, playerId, action);
  if (refusal) return refusal;
  const inGame = !!live.playing;
  if (action.action === 'start') {
    if (!inGame) await saveIfChanged(live, withoutKicked(live.table));
    return checkBudgets(live, playerId) ?? startGame(live);
  }
  const changed = afterHostAction(live.table, host, action, inGame);
  if (changed instanceof Refusal) return changed;

  // After the settings change, every player has to confirm again that they are ready.
  if (action.action === 'configure') live.attendance.forgetContributions();
  const bytes = bytesOf(live.table);
  await change(live, changed);
  live.services.budgets.chargeStorage(
    live.attendance.addressOf(playerId),
    Math.max(bytesOf(live.table) - bytes, 0),
  );
  if (action.action === 'kick' && inGame) await live.resign(seatOf(live.table, action.id));
  return undefined;
}

/** Removes a deleted account from the table in memory, which would otherwise store the name again. */
export async function erasePlayer(live: LiveTable, playerId: string): Promise<void> {
  if (!JSON.stringify(live.table).includes(playerId)) return;
  const erased = withErased(withoutHost(live, playerId), playerId);
  await saveIfChanged(live, live.playing ? erased : withoutKicked(erased));
  const seat = seatOf(live.table, playerId);
  if (live.playing && seat >= 0) await live.resign(seat);
}

/** If this player is the host, passes that role to a connected player who can take it. */
export function replaceHost(live: LiveTable, playerId: string): Answer {
  return change(live, withoutHost(live, playerId));
}

/** The first connected person who could be the next host. Bots are skipped, because they would never start a game. */
export function nextHostOf({ table, attendance }: LiveTable): string | undefined {
  return occupied(table).find(
    ({ id, bot }) => !bot && id !== table.house.host?.id && attendance.has(id) && isMember(table, id),
  )?.id;
}

/** Starts the next game if everyone is ready, unless a host or a tournament has to start it. */
export async function startIfReady(live: LiveTable): Promise<void> {
  const { house, matchId, seats } = live.table;
  if (house.fixture || awaitsHost(house, matchId, seats)) return;
  if (matchId !== '' || !seats.includes(null)) await startGame(live);
}

/** A tournament's instruction to one of its tables. Repeating a call has no further effect. */
export interface TournamentCall {
  state: Fixture['state'];
  /** The number of a game to start, if its players are ready. */
  start?: number;
  /** The seat that resigns, if a game is in progress. */
  resign?: number;
}

export interface CallAnswer {
  live: boolean;
  /** The seats whose players were not ready, and so kept the game from starting. */
  missing: number[];
}

export async function answerCall(
  live: LiveTable,
  { state, start, resign }: TournamentCall,
): Promise<CallAnswer> {
  if (resign !== undefined && live.playing) await live.resign(resign);
  const { table, attendance } = live;
  const fixture = table.house.fixture!;
  if (fixture.state !== 'over' && fixture.state !== state) {
    const house = { ...table.house, fixture: { ...fixture, state } };
    await live.save({ ...table, house, pausedByHost: state === 'paused' });
  }
  if (fixture.state === 'over' || live.playing || start !== table.game + 1)
    return { live: !!live.playing, missing: [] };

  const contributions = attendance.contributionsAt(table);
  const missing = occupied(table).flatMap(({ id, skill }, seat) =>
    skill || attendance.isReady(id) ? [] : seat,
  );
  if (contributions) await live.start(contributions);
  return { live: !!contributions, missing };
}

async function startGame(live: LiveTable): Answer {
  if (live.playing) return IN_PLAY;
  const { table, attendance, services } = live;
  const { min } = modeOf(table).seats;
  if (occupied(table).length < min) return new Refusal('not_ready', `This game needs ${min} players.`);
  const contributions = attendance.contributionsAt(table);
  if (!contributions || withoutKicked(table) !== table)
    return new Refusal('not_ready', 'Not everyone is here and ready.');
  if (people(table).length === 0 && !services.slots.hasRoomForBots(true)) return TOO_MANY_BOTS;
  await live.start(contributions);
  return undefined;
}

/** Returns a refusal if the table is starting games too fast, or the player's address is over its storage budget. */
function checkBudgets({ services, table, attendance }: LiveTable, playerId: string): Refusal | undefined {
  return services.slots.checkStart(table) ?? services.budgets.checkStorage(attendance.addressOf(playerId));
}

function withoutHost(live: LiveTable, playerId: string): Table {
  const next = live.table.house.host?.id === playerId && nextHostOf(live);
  return next ? (withHost(live.table, next) as Table) : live.table;
}

async function change(live: LiveTable, table: Table | Refusal): Answer {
  if (table instanceof Refusal) return table;
  await saveIfChanged(live, table);
  await startIfReady(live);
  return undefined;
}

async function saveIfChanged(live: LiveTable, table: Table): Promise<void> {
  if (table === live.table) return;
  await live.save(table);
  live.attendance.forgetContributions(occupied(table));
}
