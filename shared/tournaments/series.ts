import { seriesWinner } from '../game/series.ts';
import type { Game } from './facts.ts';
import type { PairingOutcome, TournamentSettings } from './schemas.ts';

/** A knockout pairing that is tied after its series plays up to this many extra games. The first win decides it. */
const EXTRA_GAMES = 2;

export interface Decision {
  outcome: PairingOutcome;
  by: 'play' | 'seed' | 'bye' | 'no_show' | 'withdrawal' | 'correction';
  publicAt: number;
}

/**
 * Decides a pairing from its games, if it is over. `higherSeed` is the outcome of a knockout pairing that stays tied.
 */
export function decideSeries(
  games: Game[],
  { bestOf, format }: TournamentSettings,
  higherSeed: PairingOutcome,
): Decision | undefined {
  const seats = [{ wins: 0 }, { wins: 0 }];
  let draws = 0;
  let played = 0;
  for (const { end } of games) {
    if (!end?.counts) continue;
    const { winner, publicAt } = end;
    played++;
    if (winner === null) draws++;
    else seats[winner].wins++;
    const seat = seriesWinner(bestOf, seats, draws);
    if (seat >= 0) return { outcome: seat === 0 ? 'first' : 'second', by: 'play', publicAt };
    if (format === 'swiss' && played === bestOf) return { outcome: 'draw', by: 'play', publicAt };
    if (played === bestOf + EXTRA_GAMES) return { outcome: higherSeed, by: 'seed', publicAt };
  }
  return undefined;
}

export function pointsFor(outcome: PairingOutcome, seat: number): number {
  return outcome === 'draw' ? 0.5 : Number(outcome === (seat === 0 ? 'first' : 'second'));
}
