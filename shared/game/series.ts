type Seats = readonly ({ wins: number } | null)[];

/**
 * The seat whose lead in a best-of-N series can no longer be caught, or −1. In a tournament, `draws` use up games of
 * the series, and a level series can go on past its length. A `bestOf` of 0 is a running score with no end.
 */
export function seriesWinner(bestOf: number, seats: Seats, draws = 0): number {
  if (bestOf === 0) return -1;
  const wins = seats.map((seat) => seat?.wins ?? 0);
  const isAhead = (own: number): boolean => wins.filter((other) => other >= own).length === 1;
  return wins.findIndex((own) => isAhead(own) && 2 * own + draws > bestOf);
}

/** Whether a best-of-N series has begun and has no winner yet. A change of settings clears `matchId`, but not the wins. */
export function isMidSeries(bestOf: number, matchId: string, seats: Seats): boolean {
  const begun = matchId !== '' || seats.some((seat) => seat !== null && seat.wins > 0);
  return bestOf > 0 && begun && seriesWinner(bestOf, seats) < 0;
}
