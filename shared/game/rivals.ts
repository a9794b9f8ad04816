/** The rival with the highest score among those still in. A tie goes to the next seat round the table. */
export function leadingRival<Seat extends { score: number; out: boolean }>(
  seats: Seat[],
  seat: number,
): Seat | undefined {
  const rivals = [...seats.slice(seat + 1), ...seats.slice(0, seat)].filter((rival) => !rival.out);
  const best = Math.max(...rivals.map((rival) => rival.score));
  return rivals.find((rival) => rival.score === best);
}
