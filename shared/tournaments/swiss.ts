import blossom from 'edmonds-blossom-fixed';
import type { Pair } from './facts.ts';
import { type Standing, standingsOf } from './standings.ts';
import { checkedIn, type Tournament, withByes } from './tournament.ts';

/** How many places apart rivals are sought at first. Matching is far quicker on so sparse a graph. */
const FIRST_REACH = 6;
/** Each cost outweighs any sum of those after it. */
const COST = { repeat: 1e12, byeRank: 1e9, halfPointSquared: 1e3 };
const BEST_WEIGHT = 1e14;

/** The next round: as few repeats as can be, then the bye to the lowest who has had none, then close scores. */
export function pairSwiss(tournament: Tournament): Pair[] {
  const present = new Set(checkedIn(tournament));
  const ranked = standingsOf(tournament).filter(({ player }) => present.has(player));
  const line = folded(ranked);
  const met = new Set(tournament.rounds.flat().flatMap(({ players: [a, b] }) => [`${a} ${b}`, `${b} ${a}`]));
  const rested = withByes(tournament);

  const edgesWithin = (reach: number): [number, number, number][] =>
    line.flatMap((row, place) => {
      const edges = line.slice(place + 1, place + 1 + reach).map((rival, gap): [number, number, number] => {
        const repeat = met.has(`${row.player} ${rival.player}`) ? COST.repeat : 0;
        const apart = COST.halfPointSquared * (2 * (row.points - rival.points)) ** 2;
        return [place, place + 1 + gap, BEST_WEIGHT - repeat - apart - gap];
      });
      if (line.length % 2 === 1 && !rested.has(row.player))
        edges.push([place, line.length, BEST_WEIGHT - COST.byeRank * (line.length - ranked.indexOf(row))]);
      return edges;
    });

  for (let reach = FIRST_REACH; ; reach *= 4) {
    const pairs = blossom(edgesWithin(reach), true).flatMap((mate, place): Pair[] =>
      mate > place ? [[line[place].player, line.at(mate)?.player ?? null]] : [],
    );
    if (reach >= line.length || pairs.every(([a, b]) => b === null || !met.has(`${a} ${b}`)))
      return pairs.sort((a, b) => Number(a[1] === null) - Number(b[1] === null));
  }
}

/** Interleaves the halves of each score group, so that neighbours pair its top half with its bottom half. */
function folded(ranked: Standing[]): Standing[] {
  return [...new Set(ranked.map(({ points }) => points))].flatMap((score) => {
    const group = ranked.filter(({ points }) => points === score);
    const half = group.length >> 1;
    return [
      ...group.slice(0, half).flatMap((row, index) => [row, group[half + index]]),
      ...group.slice(2 * half),
    ];
  });
}
