type Seats = readonly ({ wins: number } | null)[];

/**
 * Returns the seat whose lead in a best-of-N series can no longer be caught, or −1. In a tournament, `draws` count
 * toward the N games, and a tied series can run longer than N. A `bestOf` of 0 means that the series never ends.
 */
export function seriesWinner(bestOf: number, seats: Seats, draws = 0): number {
  if (bestOf === 0) return -1;
  const wins = seats.map((seat) => seat?.wins ?? 0);
  const isAhead = (own: number): boolean => wins.filter((other) => other >= own).length === 1;
  return wins.findIndex((own) => isAhead(own) && 2 * own + draws > bestOf);
}

/**
 * Whether a best-of-N series has begun and has no winner yet. The wins are checked as well as `matchId`, because a
 * change of settings clears `matchId` and keeps the wins.
 */
export function isMidSeries(bestOf: number, matchId: string, seats: Seats): boolean {
  const begun = matchId !== '' || seats.some((seat) => seat !== null && seat.wins > 0);
  return bestOf > 0 && begun && seriesWinner(bestOf, seats) < 0;
}
