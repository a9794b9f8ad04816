export interface Result {
  /** Why the match ended: a reason defined by the mode, `away`, `abandoned` or `void`. The last two have no ranks. */
  reason: string;
  /** The seat that won outright, if one did. */
  winner: number | null;
  /** Each seat's rank. 1 is first, and tied seats share a rank. */
  ranks: number[];
  scores: number[];
  /** The stars earned, in modes that award them. */
  stars?: number;
}

export function noContest(reason: 'abandoned' | 'void'): Result {
  return { reason, winner: null, ranks: [], scores: [] };
}

/** Ranks seats by score. A seat that is `out` ranks below every seat that is not. */
export function rankByScore(reason: string, scores: number[], out: (seat: number) => boolean): Result {
  const beats = (a: number, b: number): boolean => (out(a) === out(b) ? scores[a] > scores[b] : out(b));
  const ranks = scores.map((_, seat) => 1 + scores.filter((_, rival) => beats(rival, seat)).length);
  const first = ranks.indexOf(1);
  return { reason, winner: first === ranks.lastIndexOf(1) && !out(first) ? first : null, ranks, scores };
}
