import rate from 'glicko2-lite';

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
}

/** A rating as it was after its latest game. */
export interface DatedRating extends Rating {
  ratedAt: number;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

const TAU = 0.5;
/** Rating points in one unit of Glicko-2's own scale. */
const SCALE = 173.7178;
/** The length of a Glicko-2 rating period. The deviation grows with each period in which no game is played. */
const PERIOD_MS = 24 * 60 * 60_000;
/** A rating with a wider deviation is provisional. */
const SETTLED_DEVIATION = 110;

/** A score is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterGames(player: Rating, games: { rival: Rating; score: number }[]): Rating {
  const { rating, rd, vol } = rate(
    player.rating,
    player.deviation,
    player.volatility,
    games.map(({ rival, score }): [number, number, number] => [rival.rating, rival.deviation, score]),
    { tau: TAU },
  );
  return { rating, deviation: rd, volatility: vol };
}

export function ratingAt(latest: DatedRating | undefined, now: number): Rating {
  if (!latest) return UNRATED;
  const { rating, deviation, volatility, ratedAt } = latest;
  const periods = Math.max(0, now - ratedAt) / PERIOD_MS;
  const grown = Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2);
  return { rating, deviation: Math.min(grown, UNRATED.deviation), volatility };
}

/** Returns the time at which the rating turns provisional if no game is played, or 0 if it is provisional already. */
export function settledUntil({ deviation, volatility, ratedAt }: DatedRating): number {
  const periods = (SETTLED_DEVIATION ** 2 - deviation ** 2) / (volatility * SCALE) ** 2;
  return periods > 0 ? Math.round(ratedAt + periods * PERIOD_MS) : 0;
}
