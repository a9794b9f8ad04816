import type { Skill } from '../game/mode.ts';
import type { Correction, Game, Pair, StoredFact, TournamentRecord } from './facts.ts';
import { mostRounds, type PairingOutcome, type TournamentSettings } from './schemas.ts';
import { decideSeries, type Decision } from './series.ts';

export interface Entrant {
  id: string;
  /** The bot's skill, if this entrant is one of the server's bots. */
  skill?: Skill;
  /** `in` means checked in, which Swiss pairing requires. A no-show is `away` until they check in again. */
  status: 'joined' | 'in' | 'away' | 'withdrawn' | 'removed';
  /** The seeding position, from 1. A player who had not checked in at the start has none. */
  seed?: number;
  joins: number;
}

export interface Pairing {
  players: Pair;
  tableId?: string;
  games: Game[];
  decision?: Decision;
}

export interface Tournament {
  settings: TournamentSettings;
  organiserId: string;
  entrants: Entrant[];
  rounds: Pairing[][];
  /** The number of rounds to play, which is 0 until the tournament starts. */
  plannedRounds: number;
  paused: boolean;
  /** Whether the operator ended the tournament early. Pairings that were undecided at that time stay undecided. */
  ended: boolean;
  corrections: Correction[];
  /** When the tournament was last paused or resumed. Resuming during a break restarts the break. */
  resumedAt: number;
}

export type Phase = 'registration' | 'playing' | 'break' | 'finished';

/** Computes a tournament's state from its stored facts and games. */
export function derive({ settings, organiserId, facts, games }: TournamentRecord): Tournament {
  const tournament: Tournament = {
    settings,
    organiserId,
    entrants: [],
    rounds: [],
    plannedRounds: 0,
    paused: false,
    ended: false,
    corrections: [],
    resumedAt: 0,
  };
  const byTable = new Map<string | undefined, Game[]>();
  for (const game of games) byTable.set(game.tableId, [...(byTable.get(game.tableId) ?? []), game]);
  for (const fact of facts) apply(tournament, fact, byTable);
  return tournament;
}

function apply(tournament: Tournament, fact: StoredFact, games: Map<string | undefined, Game[]>): void {
  const { settings, entrants, rounds } = tournament;
  const { publicAt } = fact;
  switch (fact.type) {
    case 'joined': {
      const known = entrants.find(({ id }) => id === fact.id);
      if (known) Object.assign(known, { status: 'joined', joins: known.joins + 1 });
      else entrants.push({ id: fact.id, skill: fact.skill, status: fact.skill ? 'in' : 'joined', joins: 1 });
      break;
    }
    case 'checkedIn':
      entrants[fact.player].status = 'in';
      break;
    case 'left':
      entrants[fact.player].status = fact.how;
      break;
    case 'seeded': {
      const { length } = fact.order;
      fact.order.forEach((player, index) => (entrants[player].seed = index + 1));
      tournament.plannedRounds = Math.min(
        settings.rounds ?? Math.ceil(Math.log2(length)),
        mostRounds(length),
      );
      break;
    }
    case 'paired':
      rounds.push(
        fact.boards.map((board) => withGames(tournament, board, games.get(board.tableId) ?? [], publicAt)),
      );
      break;
    case 'forfeited': {
      const pairing = rounds.at(-1)![fact.board];
      const standing = pairing.players.map((player) => !fact.losers.includes(player!));
      pairing.decision = { outcome: walkover(standing), by: fact.by, publicAt };
      if (fact.by === 'no_show') for (const player of fact.losers) entrants[player].status = 'away';
      break;
    }
    case 'corrected': {
      const { round, board, was, outcome, note } = fact;
      rounds[round - 1][board].decision = { outcome, by: 'correction', publicAt };
      tournament.corrections.push({ round, board, was, outcome, note });
      break;
    }
    case 'ended':
      tournament.ended = true;
      break;
    case 'paused':
      tournament.paused = fact.on;
      tournament.resumedAt = fact.at;
  }
}

function withGames(
  { settings, entrants }: Tournament,
  { players, tableId }: Omit<Pairing, 'games'>,
  games: Game[],
  publicAt: number,
): Pairing {
  const [first, second] = players;
  const decision: Decision | undefined =
    first === null || second === null
      ? { outcome: walkover([first !== null, second !== null]), by: 'bye', publicAt }
      : decideSeries(games, settings, entrants[first].seed! < entrants[second].seed! ? 'first' : 'second');
  return { players, tableId, games, decision };
}

function walkover([first, second]: boolean[]): PairingOutcome {
  return first ? 'first' : second ? 'second' : 'neither';
}

export function hasLeft({ status }: Pick<Entrant, 'status'>): boolean {
  return status === 'withdrawn' || status === 'removed';
}

/** The indexes of the checked-in entrants, who can be seeded or paired in a Swiss round. */
export function checkedIn({ entrants }: Tournament): number[] {
  return entrants.flatMap(({ status }, player) => (status === 'in' ? player : []));
}

export function winnerOf({ players, decision }: Pairing): number | null {
  return decision?.outcome === 'first' ? players[0] : decision?.outcome === 'second' ? players[1] : null;
}

function withByes({ rounds }: Tournament): Set<number | null> {
  return new Set(rounds.flat().flatMap(({ players }) => (players.includes(null) ? players : [])));
}

/** The index of the player's undecided pairing in the current round, or −1. */
export function openBoard({ rounds }: Tournament, player: number): number {
  return rounds.at(-1)?.findIndex(({ players, decision }) => !decision && players.includes(player)) ?? -1;
}

export function phaseOf(tournament: Tournament): Phase {
  const { rounds, plannedRounds, settings } = tournament;
  if (tournament.ended) return 'finished';
  if (rounds.length === 0) return 'registration';
  if (rounds.at(-1)!.some(({ decision }) => !decision)) return 'playing';
  const more = rounds.length < plannedRounds && (settings.format === 'knockout' || swissGoesOn(tournament));
  return more ? 'break' : 'finished';
}

/** Whether another Swiss round is possible. Withdrawals can leave too few players, or none who may take the bye. */
function swissGoesOn(tournament: Tournament): boolean {
  const players = checkedIn(tournament);
  const rested = withByes(tournament);
  return players.length >= 2 && (players.length % 2 === 0 || players.some((player) => !rested.has(player)));
}

/** When the next round starts automatically, or undefined if none is scheduled. */
export function nextRoundAt(tournament: Tournament): number | undefined {
  const { settings, rounds, paused, resumedAt } = tournament;
  if (phaseOf(tournament) !== 'break' || paused || settings.breakSeconds === null) return undefined;
  const ends = rounds.at(-1)!.map(({ decision }) => decision!.publicAt);
  return Math.max(resumedAt, ...ends) + 1000 * settings.breakSeconds;
}
