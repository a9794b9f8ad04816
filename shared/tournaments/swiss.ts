import blossom from 'edmonds-blossom-fixed';
import type { Pair } from './facts.ts';
import { type Standing, standingsOf } from './standings.ts';
import { checkedIn, type Tournament } from './tournament.ts';

/** About how many boards on each side of a repeat are paired afresh with it, at first. */
const FIRST_REACH = 8;
/** Each cost outweighs any sum of those after it. */
const COST = { repeat: 1e12, byeRank: 1e9, halfPointSquared: 1e3 };
const BEST_WEIGHT = 1e14;

interface Contender {
  player: number;
  points: number;
  /** In the order in which neighbours make the best pairs. */
  place: number;
  rivals: Set<number | null>;
  /** What it costs to give them the bye, which is infinite once they have had one. */
  byeCost: number;
}

/** A bye has no second player. */
type Board = [Contender, Contender | undefined];

/**
 * The next round: as few repeats as can be, then the bye to the lowest who has had none, then close scores.
 * Only the boards around a repeat need a matching. They stay few in any field, because players who have each met
 * under half of the others can always be paired anew.
 */
export function pairSwiss(tournament: Tournament): Pair[] {
  return pairLine(lineUp(tournament))
    .map(([a, b]): Pair => [a.player, b?.player ?? null])
    .sort((a, b) => Number(a[1] === null) - Number(b[1] === null));
}

function pairLine(line: Contender[]): Board[] {
  const resting = line.length % 2 === 1 ? line.reduce((a, b) => (b.byeCost < a.byeCost ? b : a)) : undefined;
  const playing = line.filter((contender) => contender !== resting);
  const boards = playing.flatMap((first, index): Board[] =>
    index % 2 === 0 ? [[first, playing[index + 1]]] : [],
  );

  for (let reach = FIRST_REACH; boards.some(isRepeat); reach *= 2) {
    // Only a matching of the whole field can show that a repeat, or another bye, is unavoidable.
    if (2 * reach >= boards.length) return match(line);
    const starts = boards.flatMap((board, index) =>
      isRepeat(board) ? startAround(index, reach, boards.length) : [],
    );
    for (const start of new Set(starts)) {
      const nearby = boards.slice(start, start + 2 * reach).flat() as Contender[];
      boards.splice(start, 2 * reach, ...match(nearby.sort((a, b) => a.place - b.place)));
    }
  }
  return resting ? [...boards, [resting, undefined]] : boards;
}

/** Where a stretch of `2 * reach` boards around this one starts. Boards that are close share a stretch. */
function startAround(board: number, reach: number, boards: number): number {
  const step = reach / 2;
  return Math.max(Math.min(step * Math.round(board / step) - reach, boards - 2 * reach), 0);
}

/** The cheapest way to pair all of these. */
function match(line: Contender[]): Board[] {
  const edges: [number, number, number][] = [];
  for (const [index, first] of line.entries()) {
    for (let other = index + 1; other < line.length; other++)
      edges.push([index, other, BEST_WEIGHT - costOf(first, line[other])]);
    if (line.length % 2 === 1 && first.byeCost < Infinity)
      edges.push([index, line.length, BEST_WEIGHT - first.byeCost]);
  }
  return blossom(edges, true).flatMap((mate, index): Board[] =>
    mate > index ? [[line[index], line.at(mate)]] : [],
  );
}

function costOf(a: Contender, b: Contender): number {
  const apart = COST.halfPointSquared * (2 * (a.points - b.points)) ** 2;
  return (isRepeat([a, b]) ? COST.repeat : 0) + apart + b.place - a.place;
}

function isRepeat([a, b]: Board): boolean {
  return b !== undefined && a.rivals.has(b.player);
}

function lineUp(tournament: Tournament): Contender[] {
  const rivals = tournament.entrants.map(() => new Set<number | null>());
  for (const { players } of tournament.rounds.flat())
    players.forEach((player, seat) => player !== null && rivals[player].add(players[1 - seat]));
  const present = new Set(checkedIn(tournament));
  const ranked = standingsOf(tournament).filter(({ player }) => present.has(player));
  return folded(ranked).map((row, place) => ({
    player: row.player,
    points: row.points,
    place,
    rivals: rivals[row.player],
    byeCost: rivals[row.player].has(null) ? Infinity : COST.byeRank * (ranked.length - ranked.indexOf(row)),
  }));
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
