/** The highest-scoring rival who is not out. A tie goes to the first such rival after `seat`, wrapping around. */
export function leadingRival<Seat extends { score: number; out: boolean }>(
  seats: Seat[],
  seat: number,
): Seat | undefined {
  const rivals = [...seats.slice(seat + 1), ...seats.slice(0, seat)].filter((rival) => !rival.out);
  const best = Math.max(...rivals.map((rival) => rival.score));
  return rivals.find((rival) => rival.score === best);
}
