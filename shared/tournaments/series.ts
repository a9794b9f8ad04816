import { seriesWinner } from '../game/series.ts';
import type { Game } from './facts.ts';
import type { PairingOutcome, TournamentSettings } from './schemas.ts';

/** A knockout pairing that is level after its series plays up to this many more games. The first win takes it. */
const EXTRA_GAMES = 2;

export interface Decision {
  outcome: PairingOutcome;
  by: 'play' | 'seed' | 'bye' | 'no_show' | 'withdrawal' | 'correction';
  publicAt: number;
}

/** What a pairing's games have settled, if anything. `higherSeed` takes a knockout pairing that stays level. */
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
