import type { Correction, Pair } from './facts.ts';
import type { PairingOutcome, TournamentSettings } from './schemas.ts';
import type { Decision } from './series.ts';
import { type Standing, standingsOf } from './standings.ts';
import {
  type Entrant,
  nextRoundAt,
  type Pairing,
  type Phase,
  phaseOf,
  type Tournament,
  winnerOf,
} from './tournament.ts';

export interface Named {
  name: string;
  bot: boolean;
}

/** The public view of one pairing. */
export interface Board {
  players: Pair;
  /** The games that counted toward the pairing. Each id is a match id, by which its replay can be fetched. */
  games: { id: string; winner: number | null }[];
  /** Present until the pairing is decided. */
  watchLink?: string;
  outcome?: PairingOutcome;
  by?: Decision['by'];
}

/** The public view of a tournament. It is the same for every reader, so the server can cache one copy. */
export interface PublicTournament {
  settings: TournamentSettings;
  organiser: { id: string; name: string };
  phase: Phase;
  paused: boolean;
  /** Set if the operator ended the tournament early, in which case it has no winner. */
  endedEarly?: true;
  plannedRounds: number;
  nextRoundAt?: number;
  entrants: (Named & Pick<Entrant, 'id' | 'status' | 'seed'>)[];
  rounds: Board[][];
  standings: Standing[];
  corrections: Correction[];
  /** Empty until the tournament finishes. A Swiss tournament can have several winners, and a knockout can have none. */
  winners: number[];
}

/** Builds the public view. `watchLinks` is keyed by table id. */
export function publicTournamentOf(
  tournament: Tournament,
  nameOf: (id: string) => Named,
  watchLinks: ReadonlyMap<string, string>,
): PublicTournament {
  const { settings, organiserId, paused, plannedRounds, entrants, rounds, corrections } = tournament;
  const phase = phaseOf(tournament);
  const standings = standingsOf(tournament);
  const boardOf = ({ players, games, tableId, decision }: Pairing): Board => ({
    players,
    games: games.flatMap(({ id, end }) => (end?.counts ? { id, winner: end.winner } : [])),
    ...(decision ? { outcome: decision.outcome, by: decision.by } : { watchLink: watchLinks.get(tableId!) }),
  });
  return {
    settings,
    organiser: { id: organiserId, name: nameOf(organiserId).name },
    phase,
    paused: paused && phase !== 'finished',
    ...(tournament.ended && { endedEarly: true }),
    plannedRounds,
    nextRoundAt: nextRoundAt(tournament),
    entrants: entrants.map(({ id, status, seed }) => ({ id, ...nameOf(id), status, seed })),
    rounds: rounds.map((round) => round.map(boardOf)),
    standings,
    corrections,
    winners: phase === 'finished' && !tournament.ended ? winnersOf(tournament, standings) : [],
  };
}

function winnersOf({ settings, rounds }: Tournament, standings: Standing[]): number[] {
  return settings.format === 'knockout'
    ? rounds.at(-1)!.flatMap((final) => winnerOf(final) ?? [])
    : standings.filter(({ rank, points }) => rank === 1 && points > 0).map(({ player }) => player);
}

/** The player's undecided pairing. */
export function openBoardOf(
  { entrants, rounds }: PublicTournament,
  playerId: string | undefined,
): Board | undefined {
  const player = entrants.findIndex(({ id }) => id === playerId);
  return rounds.at(-1)?.find(({ players, watchLink }) => watchLink && players.includes(player));
}
