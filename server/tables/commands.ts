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

export function seatPlayer(liveTable: LiveTable, player: Identity): Answer | Refusal {
  const { table } = liveTable;
  if (isMember(table, player.id)) return change(liveTable, withName(table, player));
  return (
    checkEntry(table, player) ??
    change(liveTable, liveTable.liveMatch ? NO_SEAT_YET : withPlayer(table, player))
  );
}

export async function getReady(liveTable: LiveTable, playerId: string, payload: unknown): Answer {
  const ready = parse(readySchema, payload);
  if (ready instanceof Refusal) return ready;
  if (liveTable.liveMatch || ready.game !== liveTable.table.game + 1)
    return new Refusal('stale', 'That is not the next game.');
  const refusal = checkBudgets(liveTable, playerId);
  if (refusal) return refusal;
  if (!liveTable.attendance.contribute(playerId, ready.contribution))
    return new Refusal('already_ready', 'This seat has already contributed.');
  await change(liveTable, withoutKicked(liveTable.table));
  if (!liveTable.liveMatch) liveTable.refresh();
  return undefined;
}

/** Gives up a seat between games. */
export function leaveTable(liveTable: LiveTable, playerId: string): Answer | Refusal {
  if (!liveTable.table.house.host || modeOf(liveTable.table).seats.max === 1)
    return new Refusal('forbidden', 'The seats at this table are fixed.');
  return liveTable.liveMatch
    ? IN_PLAY
    : change(liveTable, withoutPlayer(withoutHost(liveTable, playerId), playerId));
}

export async function runHostAction(liveTable: LiveTable, host: Identity, payload: unknown): Answer {
  const playerId = host.id;
  const action = parse(hostActionSchema, payload);
  if (action instanceof Refusal) return action;
  const refusal = checkHost(liveTable.table, playerId, action);
  if (refusal) return refusal;
  const inGame = !!liveTable.liveMatch;
  if (action.action === 'start') {
    if (!inGame) await saveIfChanged(liveTable, withoutKicked(liveTable.table));
    return checkBudgets(liveTable, playerId) ?? startGame(liveTable);
  }
  const changed = afterHostAction(liveTable.table, host, action, inGame);
  if (changed instanceof Refusal) return changed;

  // After the settings change, every player has to confirm again that they are ready.
  if (action.action === 'configure') liveTable.attendance.forgetContributions();
  const bytes = bytesOf(liveTable.table);
  await change(liveTable, changed);
  liveTable.services.budgets.chargeStorage(
    liveTable.attendance.addressOf(playerId),
    Math.max(bytesOf(liveTable.table) - bytes, 0),
  );
  if (action.action === 'kick' && inGame) await liveTable.resign(seatOf(liveTable.table, action.id));
  return undefined;
}

/** Removes a deleted account from the table in memory, which would otherwise store the name again. */
export async function erasePlayer(liveTable: LiveTable, playerId: string): Promise<void> {
  if (!JSON.stringify(liveTable.table).includes(playerId)) return;
  const erased = withErased(withoutHost(liveTable, playerId), playerId);
  await saveIfChanged(liveTable, liveTable.liveMatch ? erased : withoutKicked(erased));
  const seat = seatOf(liveTable.table, playerId);
  if (liveTable.liveMatch && seat >= 0) await liveTable.resign(seat);
}

/** If this player is the host, passes that role to a connected player who can take it. */
export function replaceHost(liveTable: LiveTable, playerId: string): Answer {
  return change(liveTable, withoutHost(liveTable, playerId));
}

/** The first connected person who could be the next host. Bots are skipped, because they would never start a game. */
export function nextHostOf({ table, attendance }: LiveTable): string | undefined {
  return occupied(table).find(
    ({ id, bot }) => !bot && id !== table.house.host?.id && attendance.has(id) && isMember(table, id),
  )?.id;
}

/** Starts the next game if everyone is ready, unless a host or a tournament has to start it. */
export async function startIfReady(liveTable: LiveTable): Promise<void> {
  const { house, matchId, seats } = liveTable.table;
  if (house.fixture || awaitsHost(house, matchId, seats)) return;
  if (matchId !== '' || !seats.includes(null)) await startGame(liveTable);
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
  liveTable: LiveTable,
  { state, start, resign }: TournamentCall,
): Promise<CallAnswer> {
  if (resign !== undefined && liveTable.liveMatch) await liveTable.resign(resign);
  const { table, attendance } = liveTable;
  const fixture = table.house.fixture!;
  if (fixture.state !== 'over' && fixture.state !== state) {
    const house = { ...table.house, fixture: { ...fixture, state } };
    await liveTable.save({ ...table, house, pausedByHost: state === 'paused' });
  }
  if (fixture.state === 'over' || liveTable.liveMatch || start !== table.game + 1)
    return { live: !!liveTable.liveMatch, missing: [] };

  const contributions = attendance.contributionsAt(table);
  const missing = occupied(table).flatMap(({ id, skill }, seat) =>
    skill || attendance.isReady(id) ? [] : seat,
  );
  if (contributions) await liveTable.start(contributions);
  return { live: !!contributions, missing };
}

async function startGame(liveTable: LiveTable): Answer {
  if (liveTable.liveMatch) return IN_PLAY;
  const { table, attendance, services } = liveTable;
  const { min } = modeOf(table).seats;
  if (occupied(table).length < min) return new Refusal('not_ready', `This game needs ${min} players.`);
  const contributions = attendance.contributionsAt(table);
  if (!contributions || withoutKicked(table) !== table)
    return new Refusal('not_ready', 'Not everyone is here and ready.');
  if (people(table).length === 0 && !services.slots.hasRoomForBots(true)) return TOO_MANY_BOTS;
  await liveTable.start(contributions);
  return undefined;
}

/** Returns a refusal if the table is starting games too fast, or the player's address is over its storage budget. */
function checkBudgets({ services, table, attendance }: LiveTable, playerId: string): Refusal | undefined {
  return services.slots.checkStart(table) ?? services.budgets.checkStorage(attendance.addressOf(playerId));
}

function withoutHost(liveTable: LiveTable, playerId: string): Table {
  const next = liveTable.table.house.host?.id === playerId && nextHostOf(liveTable);
  return next ? (withHost(liveTable.table, next) as Table) : liveTable.table;
}

async function change(liveTable: LiveTable, table: Table | Refusal): Answer {
  if (table instanceof Refusal) return table;
  await saveIfChanged(liveTable, table);
  await startIfReady(liveTable);
  return undefined;
}

async function saveIfChanged(liveTable: LiveTable, table: Table): Promise<void> {
  if (table === liveTable.table) return;
  await liveTable.save(table);
  liveTable.attendance.forgetContributions(occupied(table));
}
