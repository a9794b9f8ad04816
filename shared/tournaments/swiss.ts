import blossom from 'edmonds-blossom-fixed';
import type { Pair } from './facts.ts';
import { type Standing, standingsOf } from './standings.ts';
import { checkedIn, type Tournament } from './tournament.ts';

/** Roughly how many boards on each side of a rematch are paired again in the first attempt to avoid it. */
const FIRST_REACH = 8;
/** Costs for the matching. Each is large enough to outweigh any sum of the costs listed after it. */
const COST = { repeat: 1e12, byeRank: 1e9, halfPointSquared: 1e3 };
const BEST_WEIGHT = 1e14;

interface Contender {
  player: number;
  points: number;
  /** The player's position in the pairing order, in which adjacent players are the preferred opponents. */
  place: number;
  rivals: Set<number | null>;
  /** The cost of giving this player the bye. It is infinite if they have already had one. */
  byeCost: number;
}

/** A bye has no second player. */
type Board = [Contender, Contender | undefined];

/**
 * Pairs the next Swiss round. In order of priority, it avoids rematches, gives the bye to the lowest-ranked player who
 * has not had one, and pairs players with close scores.
 *
 * Adjacent players are paired first, and the slow matching algorithm runs only on the boards around a rematch. Few
 * boards are needed however large the tournament is, because a group in which each player has met fewer than half of
 * the others can always be paired without a rematch.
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
    // Only a matching of all the players can show that a rematch is unavoidable, or that the bye must move.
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

/** The start of a range of `2 * reach` boards around `board`. It is rounded so that nearby boards share a range. */
function startAround(board: number, reach: number, boards: number): number {
  const step = reach / 2;
  return Math.max(Math.min(step * Math.round(board / step) - reach, boards - 2 * reach), 0);
}

/** Pairs all these players at the lowest total cost. */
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
