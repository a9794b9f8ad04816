import type { Board, PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import type { PairingOutcome } from '../../shared/tournaments/schemas.ts';
import { listingOf } from '../catalogue.ts';

export function roundName({ settings, plannedRounds }: PublicTournament, round: number): string {
  const closing = ['Final', 'Semi-finals', 'Quarter-finals'][plannedRounds - round];
  return (settings.format === 'knockout' && closing) || `Round ${round}`;
}

export function describeFormat({ settings }: PublicTournament): string {
  const { format, mode, bestOf, delaySeconds } = settings;
  return [
    format === 'swiss' ? 'Swiss' : 'Knockout',
    listingOf(mode).title,
    bestOf > 1 && `best of ${bestOf}`,
    delaySeconds > 0 && `shown ${delaySeconds} s late`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function describeProgress(tournament: PublicTournament): string {
  const { phase, paused, rounds, plannedRounds, nextRoundAt, settings } = tournament;
  if (phase === 'registration') return 'Check-in is open';
  if (tournament.endedEarly) return "Ended early by the server's operator";
  if (phase === 'finished') return 'Finished';
  const round = `Round ${rounds.length} of ${plannedRounds}`;
  if (paused) return `${round}: paused by the organiser`;
  if (phase === 'playing')
    return `${round}: ${rounds.at(-1)!.filter(({ outcome }) => !outcome).length} in play`;
  if (nextRoundAt === undefined) return `${round} is over. The organiser starts the next.`;
  // The countdown is capped at the length of the break, because this device's clock may be wrong.
  const seconds = Math.min(Math.ceil((nextRoundAt - Date.now()) / 1000), settings.breakSeconds!);
  return `${round} is over. The next starts ${seconds > 0 ? `in ${seconds} s` : 'now'}.`;
}

export function describeOutcome(
  { entrants }: PublicTournament,
  { players }: Board,
  outcome: PairingOutcome,
): string {
  if (outcome === 'draw') return 'a draw';
  if (outcome === 'neither') return 'a loss for both';
  // The Unicode isolate characters keep a right-to-left name from reordering the sentence.
  return `a win for \u2068${entrants[players[outcome === 'first' ? 0 : 1]!].name}\u2069`;
}

/** Formats points with a fraction, so that 2.5 becomes 2½. */
export function halves(points: number): string {
  return Number.isInteger(points) ? `${points}` : `${Math.floor(points) || ''}½`;
}
