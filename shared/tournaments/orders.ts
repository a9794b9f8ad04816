import { Refusal } from '../game/refusal.ts';
import type { Fact } from './facts.ts';
import { MAX_PLAYERS, type Order } from './schemas.ts';
import { checkedIn, hasLeft, openBoard, phaseOf, type Tournament } from './tournament.ts';

/** These two limits bound the length of a tournament's log, however often players join and leave. */
const MAX_JOINS = 3;
const MAX_ENTRANTS_EVER = 2 * MAX_PLAYERS;
/**
 * Bots play in rooms with no client connected. This limit stops one address from opening more rooms through tournaments
 * than it could open directly.
 */
const MAX_BOTS = 40;

export const NOT_ORGANISER = new Refusal('forbidden', 'Only the organiser can do that.');
const BEGUN = new Refusal('begun', 'The tournament has begun, and takes nobody new.');
const OVER = new Refusal('over', 'The tournament is over.');
const NOT_ENTERED = new Refusal('not_entered', 'That player is not in this tournament.');

/**
 * A tournament's actual state, and its delayed state as spectators see it. Any check whose refusal could reveal a
 * result uses `shown`.
 */
export interface TournamentState {
  actual: Tournament;
  shown: Tournament;
}

/** Whether only the organiser may give this order. */
export function isOrganisers({ action }: Order): boolean {
  return !['join', 'checkIn', 'withdraw'].includes(action);
}

/**
 * Validates an order (a command from a player or the organiser), and returns the facts to add to the log. An order that
 * has already taken effect adds none. `start` is only validated and unpaused here: the caller pairs the round.
 */
export function factsFor(
  state: TournamentState,
  callerId: string,
  order: Order,
  newId: () => string,
): Fact[] | Refusal {
  const { actual, shown } = state;
  if (isOrganisers(order) && callerId !== actual.organiserId) return NOT_ORGANISER;
  if (actual.ended) return OVER;
  if (order.action === 'correct') return correct(shown, order);
  if (phaseOf(shown) === 'finished') return OVER;
  switch (order.action) {
    case 'join':
      return join(actual, callerId);
    case 'checkIn':
      return checkIn(state, callerId);
    case 'withdraw':
      return leave(actual, callerId, 'withdrawn');
    case 'remove':
      return leave(actual, order.id, 'removed');
    case 'start':
      return checkStart(state, order.round) ?? (actual.paused ? [{ type: 'paused', on: false }] : []);
    case 'pause':
      if (actual.rounds.length === 0) return new Refusal('not_started', 'The tournament has not begun.');
      return actual.paused === order.on ? [] : [{ type: 'paused', on: order.on }];
    case 'addBots':
      return (
        checkRoom(actual, order.count) ??
        checkBots(actual, order.count) ??
        Array.from({ length: order.count }, () => ({ type: 'joined', id: newId(), skill: order.skill }))
      );
  }
}

function checkBots({ entrants }: Tournament, count: number): Refusal | undefined {
  const bots = entrants.filter((entrant) => entrant.skill && !hasLeft(entrant)).length;
  return bots + count > MAX_BOTS
    ? new Refusal('full', `count: a tournament takes ${MAX_BOTS} of the server's bots, and has ${bots}.`)
    : undefined;
}

function checkRoom({ rounds, entrants, settings }: Tournament, count: number): Refusal | undefined {
  if (rounds.length > 0) return BEGUN;
  const taken = entrants.filter((entrant) => !hasLeft(entrant)).length;
  if (taken + count > settings.maxPlayers)
    return new Refusal('full', `The tournament takes ${settings.maxPlayers} players, and has ${taken}.`);
  return entrants.length + count > MAX_ENTRANTS_EVER
    ? new Refusal('full', `A tournament takes ${MAX_ENTRANTS_EVER} entries, counting those who left.`)
    : undefined;
}

function join(tournament: Tournament, id: string): Fact[] | Refusal {
  const known = tournament.entrants.find((entrant) => entrant.id === id);
  if (known && !hasLeft(known)) return [];
  if (known?.status === 'removed') return new Refusal('kicked', 'The organiser has removed you.');
  if (known?.joins === MAX_JOINS) return new Refusal('forbidden', `A player can join ${MAX_JOINS} times.`);
  return checkRoom(tournament, 1) ?? [{ type: 'joined', id }];
}

function checkIn({ actual, shown }: TournamentState, id: string): Fact[] | Refusal {
  const player = actual.entrants.findIndex((entrant) => entrant.id === id);
  if (player < 0 || hasLeft(actual.entrants[player])) return NOT_ENTERED;
  const { status } = shown.entrants[player];
  if (status === 'in') return [];
  if (status === 'joined' && actual.rounds.length > 0) return BEGUN;
  return [{ type: 'checkedIn', player }];
}

function leave(tournament: Tournament, id: string, how: 'withdrawn' | 'removed'): Fact[] | Refusal {
  const player = tournament.entrants.findIndex((entrant) => entrant.id === id);
  if (player < 0) return NOT_ENTERED;
  const { status } = tournament.entrants[player];
  if (status === how || status === 'removed') return [];
  const board = openBoard(tournament, player);
  const forfeit: Fact[] = board < 0 ? [] : [{ type: 'forfeited', board, losers: [player], by: 'withdrawal' }];
  return [{ type: 'left', player, how }, ...forfeit];
}

function checkStart({ actual, shown }: TournamentState, round: number): Refusal | undefined {
  const { length } = actual.rounds;
  if (round !== length + 1) return new Refusal('stale', `round: the next one is ${length + 1}.`);
  if (phaseOf(shown) === 'playing') return new Refusal('in_play', `Round ${length} is still being played.`);
  if (phaseOf(actual) === 'finished') return OVER;
  return length === 0 && checkedIn(actual).length < 2
    ? new Refusal('not_ready', 'At least 2 players must check in first.')
    : undefined;
}

function correct(shown: Tournament, order: Extract<Order, { action: 'correct' }>): Fact[] | Refusal {
  const { round, board, outcome, note } = order;
  const pairing = shown.rounds.at(round - 1)?.at(board);
  if (!pairing?.tableId) return new Refusal('not_found', `Round ${round} has no such pairing.`);
  if (round < shown.rounds.length)
    return new Refusal('depended_on', `Round ${round + 1} was paired from this result, so it must stand.`);
  if (!pairing.decision) return new Refusal('in_play', 'That pairing has no result yet.');
  if (outcome === 'draw' && shown.settings.format === 'knockout')
    return new Refusal('bad_request', 'outcome: a knockout pairing cannot be drawn.');
  const was = pairing.decision.outcome;
  return was === outcome ? [] : [{ type: 'corrected', round, board, was, outcome, note }];
}
