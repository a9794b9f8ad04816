import type { Pair } from './facts.ts';
import { hasLeft, type Tournament, winnerOf } from './tournament.ts';

/** Lists the seeds from the top of a bracket to the bottom, arranged so that the best seeds meet last. */
function bracketOrder(rounds: number): number[] {
  return rounds === 0 ? [1] : bracketOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds + 1 - seed]);
}

/**
 * Pairs the next round, including empty places in the bracket. These give byes, which in round 1 go to the top seeds.
 */
export function pairKnockout({ entrants, rounds, plannedRounds }: Tournament): Pair[] {
  const places =
    rounds.at(-1)?.map((pairing) => winnerOf(pairing) ?? -1) ??
    bracketOrder(plannedRounds).map((seed) => entrants.findIndex((entrant) => entrant.seed === seed));
  const players = places.map((player) => (player < 0 || hasLeft(entrants[player]) ? null : player));
  return Array.from({ length: players.length / 2 }, (_, board) => [
    players[2 * board],
    players[2 * board + 1],
  ]);
}
