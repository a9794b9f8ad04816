import type { Random } from '../game/random.ts';
import type { Fact, Pair } from './facts.ts';
import { pairKnockout } from './knockout.ts';
import { pairSwiss } from './swiss.ts';
import { checkedIn, type Tournament } from './tournament.ts';

/** Seeds the checked-in players by rating, and breaks ties at random. `ratings` is keyed by player id. */
export function seed(tournament: Tournament, ratings: ReadonlyMap<string, number>, random: Random): Fact {
  const drawn: number[] = [];
  for (const player of checkedIn(tournament)) drawn.splice(random.below(drawn.length + 1), 0, player);
  const ratingOf = (player: number): number => ratings.get(tournament.entrants[player].id) ?? 0;
  return { type: 'seeded', order: drawn.sort((a, b) => ratingOf(b) - ratingOf(a)) };
}

export function pairRound(tournament: Tournament): Pair[] {
  return (tournament.settings.format === 'swiss' ? pairSwiss : pairKnockout)(tournament);
}
